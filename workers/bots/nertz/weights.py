"""What each feature of a play is worth, against 0 for a flip. They were tuned by self-play."""

from workers.bots.nertz.features import Feature

NORMAL = {
    Feature.NERTZ_TO_FOUNDATION: 16.4,
    Feature.NERTZ_TO_WORK: 13.6,
    Feature.NERTZ_TO_SPACE: 9.0,
    Feature.WASTE_TO_FOUNDATION: 5.0,
    Feature.WASTE_TO_WORK: 1.2,
    Feature.WORK_TO_FOUNDATION: 13.0,
    Feature.MERGE: 3.5,
    Feature.SPLIT_FOR_NERTZ: 8.8,
    Feature.SPLIT_FOR_POINT: 7.8,
    Feature.FREES_NERTZ: 12.0,
    Feature.NEARLY_FREES_NERTZ: 3.6,
    Feature.LEADS_TO_NERTZ: 4.9,
    Feature.HEADS_FOR_NERTZ: 3.5,
    Feature.TAKES_ONLY_PLACE: 4.0,
    Feature.MAKES_SPACE: 11.1,
    Feature.FILLS_SPACE: -16.1,
    Feature.WASTE_ALLOWS_MERGE: 10.5,
    Feature.POINT_ALLOWS_MERGE: 12.9,
    Feature.OPENINGS: 1.4,
    Feature.NERTZ_RANK: 5.5,
    Feature.WASTE_RANK: 7.0,
    Feature.WASTE_IS_LOW: -6.1,
    Feature.COVERS_POINT: -5.7,
    Feature.COVERS_LONE_POINT: -23.5,
}
