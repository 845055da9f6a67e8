"""The metrics in Prometheus's text format."""

from collections.abc import Iterator, Mapping
from itertools import accumulate

from prometheus_client import generate_latest
from prometheus_client.core import (
    CounterMetricFamily,
    GaugeMetricFamily,
    HistogramMetricFamily,
    Metric,
)
from prometheus_client.registry import Collector

from service.app.runtime import metrics
from service.app.runtime.metrics import Series

CONTENT_TYPE = "text/plain; version=0.0.4; charset=utf-8"

_PREFIX = "cardtable_"


def text(totals: Mapping[Series, float]) -> bytes:
    return generate_latest(_Totals(totals))


class _Totals(Collector):
    def __init__(self, totals: Mapping[Series, float]) -> None:
        self._totals = totals

    def collect(self) -> Iterator[Metric]:
        for metric in (*metrics.COUNTERS, *metrics.GAUGES):
            kind = CounterMetricFamily if metric in metrics.COUNTERS else GaugeMetricFamily
            family = kind(_PREFIX + metric.name, metric.help, labels=metric.labels)
            for labels in self._labels(metric):
                family.add_metric(labels, self._totals.get((metric.name, *labels), 0))
            yield family
        yield from map(self._histogram, metrics.HISTOGRAMS)

    def _histogram(self, metric: metrics.Metric) -> Metric:
        family = HistogramMetricFamily(_PREFIX + metric.name, metric.help, labels=metric.labels)
        for labels in self._labels(metric):
            ends = (*metrics.BOUNDS, metrics.SUM)
            *counts, total = (self._totals.get((metric.name, *labels, end), 0) for end in ends)
            buckets = list(zip(metrics.BOUNDS, accumulate(counts), strict=True))
            family.add_metric(labels, buckets, total)
        return family

    def _labels(self, metric: metrics.Metric) -> list[Series]:
        if not metric.labels:
            return [()]
        size = len(metric.labels)
        return sorted({series[1 : 1 + size] for series in self._totals if series[0] == metric.name})
