"""The service's own CloudWatch metrics. Their one dimension, `service`, is the stack's name."""

from aws_lambda_powertools.metrics import EphemeralMetrics, MetricUnit


def publish(**counts: float) -> None:
    """Printed in the embedded metric format, which costs no call."""
    metrics = EphemeralMetrics(namespace="pokerdice")
    for name, count in counts.items():
        metrics.add_metric(name, MetricUnit.Count, count)
    metrics.flush_metrics()
