"""Ragnarok's colours and links, and the times, as the site writes them."""

import pytest

from gamelode.site.content.markup import plain, styled
from gamelode.site.content.times import readable_times


def resolve(tag, fields):
    return f"#/{tag}/{fields[0]}" if fields[0] != "nowhere" else None


def test_a_colour_lasts_through_a_link():
    text = "See ^0000FF<NAVI>[Keeper]<INFO>town,50,70,0</INFO></NAVI> now^000000."

    assert styled(text, resolve)["runs"] == [
        {"text": "See "},
        {"text": "[Keeper]", "colour": "0000ff", "href": "#/NAVI/town"},
        {"text": " now", "colour": "0000ff"},
        {"text": "."},
    ]


@pytest.mark.parametrize(
    "text",
    [
        "<ITEM>Tail<INFO>916 </ INFO> < / ITEM>.",
        "<ITEM>Tail<INFO> 916</INFO></ ITEM >.",
        "<ITEM>TailINFO>916</INFO></ITEM>.",
    ],
)
def test_a_mistyped_link_still_leads_there(text):
    assert styled(text, resolve)["runs"] == [{"text": "Tail", "href": "#/ITEM/916"}, {"text": "."}]


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("<NAVI>Keeper<INFO>nowhere,1,1</INFO></NAVI>", "Keeper"),
        ("Thanatos <NAVI>Tower is open", "Thanatos Tower is open"),
        ("^0000FMagic, ^77777: ^4d4ffProd^00, so", "Magic, : Prod, so"),
        ("Kafra/NAVI> is open", "Kafra is open"),
        ("an ^increase^000000", "an increase"),
        ("^ffffff_^000000", ""),
        ("x^2, 10^10, ^^ and <Wave 1>", "x^2, 10^10, ^^ and <Wave 1>"),
    ],
)
def test_what_cannot_be_drawn_is_dropped_and_other_text_is_kept(text, shown):
    assert styled(text, resolve) == plain(text) == shown


def test_an_end_at_midnight_is_the_day_before():
    runs = [{"start": "2026-07-20T00:00:00Z", "end": "2026-08-04T00:00:00Z"}, {"end": "2026-08-04T09:30:00Z"}]

    assert readable_times(runs) == [
        {"start": "2026-07-20 UTC", "end": "2026-08-03 UTC"},
        {"end": "2026-08-04 09:30 UTC"},
    ]
