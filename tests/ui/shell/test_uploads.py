import asyncio
import io
import zipfile
from concurrent.futures import ThreadPoolExecutor
from threading import Event
from weakref import WeakKeyDictionary

import pytest
from starlette.requests import Request

from craps_core import InputError
from craps_core.rolls import MAX_BYTES
from craps_ui.shell import held_input
from craps_ui.shell.held_input import HAD_TO_GO, Upload
from tests.ui.app import open_page

PATIENCE = 10


def packed(size):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("sheet.xml", "7" * size)
    return file.getvalue()


@pytest.mark.parametrize("large", [b"7" * 2_000_000, packed(2_000_000)], ids=["text", "workbook"])
def test_large_reads_take_turns_and_smaller_ones_pass_them(large, monkeypatch):
    begun, second_begun, release = Event(), Event(), Event()
    in_children = []
    monkeypatch.setattr(
        held_input, "attempt_in_child", lambda work: in_children.append(work.args[0]) or work()
    )

    def slow(data, name):
        begun.set()
        return release.wait(PATIENCE)

    with ThreadPoolExecutor() as visitors:
        first = visitors.submit(Upload(large).read, slow)
        assert begun.wait(PATIENCE)
        second = visitors.submit(Upload(large).read, lambda *_: second_begun.set())
        for small in (b"3-4", "3-4", packed(100), b"7" * 200_000):
            assert Upload(small).read(lambda data, name: data) == small
        assert not second_begun.wait(0.1)
        release.set()
        assert (first.result(), second.result(), second_begun.is_set()) == (True, None, True)
    assert in_children == [large, b"7" * 200_000, large]


def test_a_read_is_repeated_only_for_other_options():
    calls = []
    upload = Upload(b"7", "a.txt")

    def reader(data, name, sheet=None):
        calls.append((data, name, sheet))

    for options in ({}, {}, {"sheet": "B"}, {"sheet": "B"}):
        upload.read(reader, **options)
    assert calls == [(b"7", "a.txt", None), (b"7", "a.txt", "B")]


def test_a_refusal_is_returned_and_holds_on_to_nothing():
    def reader(data, name):
        raise InputError("No rolls.")

    upload = Upload(b"PK\x05\x06 damaged")
    error = upload.read(reader)
    assert (str(error), error.__traceback__) == ("No rolls.", None)


def test_beyond_the_budget_the_large_input_that_was_longest_unused_goes(monkeypatch):
    monkeypatch.setattr(held_input, "_last_used", WeakKeyDictionary())
    monkeypatch.setattr(held_input, "BUDGET_BYTES", 5_000_000)
    monkeypatch.setattr(held_input, "attempt_in_child", lambda work: work())

    def length(data, name):
        return len(data)

    small, first, second = Upload("3-4"), Upload("7" * 2_000_000), Upload(b"7" * 2_000_000)
    first.read(length)
    third = Upload("8" * 2_000_000)
    results = [str(each.read(length)) for each in (small, first, second, third)]
    assert (results, second.data) == (["3", "2000000", HAD_TO_GO, "2000000"], "")
    third.read(lambda data, name: data[:500_000])  # A result takes memory too.
    assert [each.is_dropped for each in (small, first, third)] == [False, True, False]


def test_the_largest_upload_never_touches_the_disk():
    open_page("rolls")
    head = b'--edge\r\nContent-Disposition: form-data; name="f"; filename="rolls.txt"\r\n\r\n'

    async def receive():
        return {"type": "http.request", "body": head + b"7" * MAX_BYTES + b"\r\n--edge--\r\n"}

    async def upload():
        headers = [(b"content-type", b"multipart/form-data; boundary=edge")]
        async with Request({"type": "http", "headers": headers}, receive).form() as form:
            return form["f"].size, form["f"].file.name

    # Only a file on disk has a name.
    with ThreadPoolExecutor() as thread:
        assert thread.submit(asyncio.run, upload()).result() == (MAX_BYTES, None)
