import zlib

from cobs import cobs
from hypothesis import given
from hypothesis import strategies as st

from demigod_link.framing import MAX_FRAME, Deframer, Kind, frame

frames = st.lists(st.tuples(st.sampled_from(Kind), st.binary(max_size=600)), max_size=5)


def checksummed(content):
    return b"\0" + cobs.encode(content + zlib.crc32(content).to_bytes(4)) + b"\0"


@given(frames, st.integers(1, 50))
def test_frames_survive_any_split(sent, step):
    line, deframer = b"".join(frame(*each) for each in sent), Deframer()
    assert [got for at in range(0, len(line), step) for got in deframer.feed(line[at : at + step])] == sent


@given(frames, st.binary(max_size=200))
def test_noise_and_half_frames_cost_no_good_frame(sent, noise):
    half = frame(Kind.UP, b"cut off in the middle")[:12]
    assert list(Deframer().feed(b"".join(noise + half + frame(*each) for each in sent))) == sent


def test_no_flipped_bit_gets_through():
    line = frame(Kind.UP, b'{"line":"wren hack-on-the-fly lab"}')
    for bit in range(8, 8 * (len(line) - 1)):
        damaged = bytearray(line)
        damaged[bit // 8] ^= 1 << bit % 8
        assert list(Deframer().feed(bytes(damaged))) == []


@given(st.binary(max_size=80))
def test_any_content_with_a_good_checksum_is_read_or_dropped(content):
    for kind, _ in Deframer().feed(checksummed(content) + checksummed(b"u" + content)):
        assert kind in Kind


def test_a_frame_cannot_unpack_past_the_limit():
    assert list(Deframer().feed(checksummed(b"u" + zlib.compress(b"x" * (MAX_FRAME + 1))))) == []


def test_a_line_that_never_ends_a_frame_is_forgotten():
    deframer = Deframer()
    for _ in range(50):
        assert list(deframer.feed(b"x" * 10_000)) == []
    assert len(deframer._partial) <= MAX_FRAME
    assert list(deframer.feed(frame(Kind.TARGET, b"door"))) == [(Kind.TARGET, b"door")]


def test_the_documented_frame():
    assert frame(Kind.TARGET, b"door").hex(" ") == "00 0a 54 64 6f 6f 72 a0 10 15 27 00"
