def test_an_empty_store_opens_on_the_samples_and_says_so(visit, store):
    app = visit()
    assert any("Sample campaigns" in text.value for text in app.markdown)
    assert "Billing follow-up" in app.multiselect(key="filter_campaign").options
    assert store.count() == 0


def test_a_filter_goes_into_the_url(visit):
    app = visit()
    app.multiselect(key="filter_campaign").select("Billing follow-up").run()
    assert app.query_params == {"campaign": "Billing follow-up"}
