from mlappraise.base.digests import file_digest, short_digest


def test_text_bytes_and_a_file_give_the_start_of_the_published_sha_256(tmp_path):
    (path := tmp_path / "abc").write_bytes(b"abc")
    # The first example of FIPS 180.
    assert short_digest("abc") == short_digest(b"abc") == file_digest(path, 16) == "ba7816bf8f01cfea"
    assert short_digest("abc", 6) == "ba7816"
