"""Plain text work under the auditors: joining, masking, sentences and phrase matching."""
