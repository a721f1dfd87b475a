from benchmarks.servers import free_port


def test_servers_that_start_together_are_never_given_one_port():
    """Linux picks among about 7,000, so 400 that were merely free would almost surely hold a pair."""
    ports = [free_port() for _ in range(400)]
    assert len(set(ports)) == len(ports)
