"""A pretrained encoder, fine-tuned on some lessons, which then labels text for a smaller model."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from random import Random
from typing import NamedTuple

import torch
from torch import Tensor, nn
from tqdm import tqdm
from transformers import AutoModel, AutoTokenizer, get_linear_schedule_with_warmup

from auditors.grader.models.encoder import MOST_PIECES, as_read
from auditors.text.folding import fold
from training.lessons import Example, Lesson

_VECTOR_STEP = 0.015
_NEIGHBOURS = 30


class Base(NamedTuple):
    """A pretrained model, and how to fine-tune it."""

    name: str
    rate: float
    batch: int


SMALL = Base("sentence-transformers/all-MiniLM-L6-v2", 1e-4, 48)
LARGE = Base("FacebookAI/roberta-base", 4e-5, 32)


def batches_by_length(lengths: Sequence[int], size: int, chance: Random) -> list[list[int]]:
    """Places in a list, in batches of much the same length, so that little time goes on padding."""
    order = sorted(range(len(lengths)), key=lambda place: lengths[place] * chance.uniform(0.9, 1.1))
    batches = [order[first : first + size] for first in range(0, len(order), size)]
    chance.shuffle(batches)
    return batches


class Teacher(nn.Module):
    def __init__(self, base: Base, lessons: Sequence[Lesson], bfloat16: bool) -> None:
        super().__init__()
        self.labels = [label for lesson in lessons for label in lesson.labels]
        self.tokenizer = AutoTokenizer.from_pretrained(base.name)
        self.encoder = AutoModel.from_pretrained(base.name, attention_probs_dropout_prob=0, hidden_dropout_prob=0)
        self.head = nn.Linear(self.encoder.config.hidden_size, len(self.labels))
        self._base, self._lessons, self._bfloat16 = base, lessons, bfloat16
        self.encoder.embeddings.word_embeddings.requires_grad_(False)  # so unseen words stay near their synonyms

    def coarsen(self) -> None:
        """Rounds the word vectors and drops those of other alphabets, for a smaller file."""
        vectors = self.encoder.embeddings.word_embeddings.weight
        vectors.copy_((vectors / _VECTOR_STEP).round() * _VECTOR_STEP)
        vectors[[place for piece, place in self.tokenizer.get_vocab().items() if not piece.isascii()]] = 0

    def learn(self, chance: Random) -> None:
        """One pass. An example teaches only its own lesson's labels."""
        examples = [example for lesson in self._lessons for example in lesson.for_teacher]
        tables = [torch.tensor([example.targets for example in lesson.for_teacher]) for lesson in self._lessons]
        targets, taught = torch.block_diag(*tables), torch.block_diag(*map(torch.ones_like, tables))
        rate = self._base.rate
        groups = [{"params": self.encoder.parameters()}, {"params": self.head.parameters(), "lr": 10 * rate}]
        optimiser = torch.optim.AdamW(groups, rate, fused=True)
        steps = len(examples) // self._base.batch + 1
        schedule = get_linear_schedule_with_warmup(optimiser, steps // 20, steps)
        for batch, meanings in self._read([example.words for example in examples], chance):
            scores = self.head(meanings)
            nn.functional.binary_cross_entropy_with_logits(scores, targets[batch], taught[batch]).backward()
            optimiser.step()
            schedule.step()
            optimiser.zero_grad()

    @torch.no_grad()
    def labelled(self, texts: Sequence[str], labels: Sequence[str]) -> list[Example]:
        """Each text with how likely each of the labels is."""
        scores = self.head(self._meanings(texts))[:, list(map(self.labels.index, labels))]
        return list(map(Example, texts, map(tuple, scores.sigmoid().tolist())))

    def known_words(self) -> list[str]:
        return sorted(word for word in self.tokenizer.get_vocab() if word.isascii() and word.isalpha())

    @cached_property
    def neighbours(self) -> dict[str, list[str]]:
        """For each known word, those that are nearest in meaning."""
        words = self.known_words()
        vectors = self.encoder.embeddings.word_embeddings.weight[self.tokenizer.convert_tokens_to_ids(words)]
        vectors = nn.functional.normalize(vectors - vectors.mean(0))
        nearest = torch.cat([(some @ vectors.T).topk(_NEIGHBOURS + 1).indices[:, 1:] for some in vectors.split(2000)])
        return {word: [words[place] for place in row] for word, row in zip(words, nearest.tolist(), strict=True)}

    @torch.no_grad()
    def word_meanings(self, words: Sequence[str]) -> Tensor:
        """For each word, the base model's own vector beside what the teacher makes of the word alone."""
        pieces = self.tokenizer(list(words), add_special_tokens=False)["input_ids"]
        own = torch.stack([self.encoder.embeddings.word_embeddings.weight[each].mean(0) for each in pieces])
        return torch.cat([(each - each.mean(0)) / each.std(0) for each in (own, self._meanings(words))], dim=1)

    def _meanings(self, texts: Sequence[str]) -> Tensor:
        meanings = torch.zeros(len(texts), self.head.in_features)
        for batch, vectors in self._read(texts, Random(0)):
            meanings[batch] = vectors
        return meanings

    def _read(self, texts: Sequence[str], chance: Random) -> Iterator[tuple[list[int], Tensor]]:
        read = [as_read(fold(text)) for text in texts]
        tokens = self.tokenizer(read, truncation=True, max_length=MOST_PIECES)["input_ids"] if texts else []
        padding = self.tokenizer.pad_token_id
        batches = batches_by_length(list(map(len, tokens)), self._base.batch, chance)
        for batch in tqdm(batches, self._base.name, mininterval=10):
            ids = nn.utils.rnn.pad_sequence([torch.tensor(tokens[place]) for place in batch], True, padding)
            real = ids != padding
            with torch.autocast("cpu", enabled=self._bfloat16):
                states = self.encoder(input_ids=ids, attention_mask=real).last_hidden_state.float()
            yield batch, (states * real[..., None]).sum(1) / real.sum(1, keepdim=True)
