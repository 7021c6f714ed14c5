//! The prior over setups: where people put each rank.
//!
//! The counts are of setups played on the Gravon server, as collected by the Ataraxos project
//! (MIT licence). `cargo test --lib prior_tables -- --ignored` checks them against those setups,
//! and prints them anew when they differ.

use super::rank::{ByRank, Rank};
use super::variant::Variant;
use crate::game::{Seat, SquareIndex};

/// For each square of half a setup (back row first, from the edge to the middle), how often each
/// rank stood on it or on its mirror image.
pub(super) type Counts = [ByRank<u16>; 20];

/// Of 8,000 setups.
pub(super) const CLASSIC: Counts = [
    [48, 30, 145, 457, 796, 971, 2441, 4217, 3079, 66, 2071, 1679],
    [52, 36, 218, 626, 888, 1183, 1807, 3611, 2630, 80, 4423, 446],
    [20, 29, 166, 709, 1025, 1038, 1819, 3686, 1904, 65, 4188, 1351],
    [26, 20, 186, 716, 953, 930, 1522, 3649, 1883, 97, 3720, 2298],
    [39, 27, 253, 812, 1085, 950, 1566, 3592, 2529, 120, 3864, 1163],
    [169, 148, 585, 922, 1204, 1266, 1862, 2262, 3032, 204, 4275, 71],
    [300, 200, 1132, 1267, 1469, 1441, 1512, 2254, 3466, 349, 2577, 33],
    [220, 206, 1377, 1713, 1531, 1299, 1224, 2415, 1886, 829, 3086, 214],
    [184, 196, 1049, 1821, 1434, 1198, 1159, 2329, 1851, 1259, 3174, 346],
    [305, 284, 1131, 1670, 1581, 1310, 1203, 2157, 3069, 712, 2528, 50],
    [407, 474, 990, 1458, 2204, 1758, 1975, 947, 3695, 79, 1965, 48],
    [544, 635, 1080, 1488, 2079, 1711, 1327, 897, 4164, 121, 1948, 6],
    [927, 981, 1817, 1282, 1343, 1368, 997, 1812, 2714, 1033, 1687, 39],
    [1125, 1096, 1422, 1180, 1307, 1358, 876, 1685, 2943, 1660, 1284, 64],
    [737, 946, 1026, 1655, 2116, 1665, 1072, 841, 4239, 283, 1412, 8],
    [91, 112, 261, 811, 2115, 2851, 2631, 313, 5143, 17, 1615, 40],
    [136, 167, 286, 897, 2488, 3355, 2400, 252, 4871, 15, 1118, 15],
    [1149, 935, 1418, 1870, 1828, 1473, 1113, 1544, 3069, 373, 1149, 79],
    [1379, 1345, 1207, 1619, 1806, 1514, 1079, 1299, 3077, 623, 1009, 43],
    [142, 133, 251, 1027, 2748, 3361, 2415, 238, 4756, 15, 907, 7],
];

/// Of 1,600 setups.
pub(super) const BARRAGE: Counts = [
    [22, 18, 0, 0, 0, 0, 0, 56, 146, 58, 227, 562],
    [52, 101, 0, 0, 0, 0, 0, 148, 335, 75, 208, 101],
    [33, 58, 0, 0, 0, 0, 0, 73, 124, 40, 62, 68],
    [37, 57, 0, 0, 0, 0, 0, 63, 110, 41, 167, 186],
    [32, 32, 0, 0, 0, 0, 0, 53, 118, 27, 49, 61],
    [79, 85, 0, 0, 0, 0, 0, 132, 296, 112, 237, 154],
    [100, 116, 0, 0, 0, 0, 0, 137, 238, 98, 40, 24],
    [43, 32, 0, 0, 0, 0, 0, 46, 83, 45, 33, 32],
    [14, 40, 0, 0, 0, 0, 0, 23, 49, 40, 43, 57],
    [33, 35, 0, 0, 0, 0, 0, 27, 56, 36, 38, 27],
    [78, 110, 0, 0, 0, 0, 0, 89, 180, 87, 62, 36],
    [88, 72, 0, 0, 0, 0, 0, 55, 149, 104, 27, 19],
    [45, 34, 0, 0, 0, 0, 0, 42, 64, 56, 23, 29],
    [34, 29, 0, 0, 0, 0, 0, 35, 58, 37, 41, 36],
    [37, 45, 0, 0, 0, 0, 0, 40, 80, 54, 44, 23],
    [179, 164, 0, 0, 0, 0, 0, 149, 296, 132, 69, 37],
    [296, 186, 0, 0, 0, 0, 0, 138, 291, 131, 81, 25],
    [53, 41, 0, 0, 0, 0, 0, 62, 103, 75, 26, 33],
    [75, 74, 0, 0, 0, 0, 0, 44, 137, 94, 47, 58],
    [270, 271, 0, 0, 0, 0, 0, 188, 287, 258, 76, 32],
];

/// How many rows lie between a square and the edge where `seat` sets up.
pub(super) fn relative_row(variant: Variant, seat: Seat, square: SquareIndex) -> usize {
    let grid = variant.terrain().grid;
    let starts_low = variant.back_rows(seat, 1).contains(SquareIndex::new(0));
    if starts_low { grid.row(square) } else { grid.rows() - 1 - grid.row(square) }
}

/// For each rank, how many times likelier people are than chance to put it on `home`.
pub(super) fn rank_ratios(variant: Variant, seat: Seat, home: SquareIndex) -> ByRank<f64> {
    let (counts, setups, army) = match variant {
        Variant::Solo | Variant::Mini => return [1.0; Rank::COUNT],
        Variant::Classic => (&CLASSIC, 8_000.0, Variant::Classic.army()),
        Variant::Barrage | Variant::Duel => (&BARRAGE, 1_600.0, Variant::Barrage.army()),
    };
    // The three rows of a duel are stretched over the four of the table.
    let row = (relative_row(variant, seat, home) * 3 / (variant.setup_rows() - 1)).min(3);
    let column = variant.terrain().grid.column(home);
    let seen = &counts[row * 5 + column.min(9 - column)];
    let mut ratios = [1.0; Rank::COUNT];
    for group in army {
        let rank = group.first.index();
        let by_chance = setups * f64::from(group.count) / counts.len() as f64;
        ratios[rank] = (f64::from(seen[rank]) + 1.0) / by_chance;
    }
    ratios
}
