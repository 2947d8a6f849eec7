"""The long benchmarks that stand in for parts of the service still fit it. Nothing is timed."""

from benchmarks import backup, engine, proof


def test_the_backup_benchmark_restores_every_commit():
    assert backup.measure(matches=3)["commits"] == 3 * len(engine.play(0))


def test_the_proof_benchmark_makes_an_export_that_verifies():
    """It raises unless `verify` exits with 0."""
    assert proof.measure(size=4)["verify_4096_memory_mb"] > 0
