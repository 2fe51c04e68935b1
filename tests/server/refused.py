def refusal(done):
    """The one sentence of a command that refused its input, as it should."""
    assert (done.returncode, done.stdout) == (1, ""), done
    [sentence] = done.stderr.splitlines()
    return sentence
