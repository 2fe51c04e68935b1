def refusal(done):
    """The one sentence of a command that refused its input, as it should."""
    assert (done.returncode, done.stdout) == (1, ""), done
    [sentence] = done.stderr.splitlines()
    return sentence


def refusal_to_serve(server, port=0):
    return refusal(server.run("serve", "--host", "127.0.0.1", "--port", port, timeout=30))
