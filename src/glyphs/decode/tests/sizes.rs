use super::*;

type Size = Option<([f64; 2], Option<f64>, String)>;

fn size(file: &[u8]) -> Size {
    let pages = read(file, Channel::Grey, None).unwrap();
    pages[0].scale().map(|scale| (scale.sides(), scale.depth(), scale.unit().to_owned()))
}

fn micrometres(sides: [f64; 2], depth: Option<f64>) -> Size {
    Some((sides, depth, "um".to_owned()))
}

/// In hundredths of a dot.
fn resolution([x, y]: [u32; 2], unit: u32, more: &[(u16, Value)]) -> Vec<(u16, Value)> {
    [&[(282, Value::Fraction(x, 100)), (283, Value::Fraction(y, 100)), (296, number(unit))], more].concat()
}

#[test]
fn a_resolution_is_a_calibration_unless_it_is_a_default() {
    let of = |dots, unit| size(&numbered(1, &resolution([dots; 2], unit, &[])));
    assert_eq!(of(2_000_000, 3), micrometres([0.5; 2], None));
    assert_eq!(of(10_000, 3), micrometres([100.0; 2], None));
    assert_eq!(of(2_540_000, 2), micrometres([1.0; 2], None));
    let inches = [100, 7200, 9600, 11_000, 30_000, 120_000].map(|dots| (dots, 2));
    let centimetres = [0, 100, 2800, 2835, 3779, 11_811].map(|dots| (dots, 3));
    for (dots, unit) in inches.into_iter().chain(centimetres).chain([(2_000_000, 1)]) {
        assert_eq!(of(dots, unit), None, "{dots} {unit}");
    }
}

#[test]
fn imagej_gives_each_side() {
    let of = |dots, unit, more: &[_]| size(&numbered(2, &resolution(dots, unit, more)));
    let latin = (270, Value::Text(b"ImageJ=1.38\nunit=\xb5m\n\0".into()));
    for unit in [r"\u00B5m", r"\u00b5m", r"\u03bcm", "micron"]
        .map(|it| imagej(&format!("unit={it}")))
        .into_iter()
        .chain([latin])
    {
        assert_eq!(of([200, 100], 1, &[unit]), micrometres([0.5, 1.0], None));
    }
    assert_eq!(of([200, 100], 1, &[imagej("unit=um"), (274, number(6))]), micrometres([1.0, 0.5], None));
    assert_eq!(of([2_000_000; 2], 3, &[imagej("unit=um")]), micrometres([0.5; 2], None));
    for (spacing, depth) in [("spacing=-2", 2.0), ("spacing=250 zunit=nm", 0.25), ("", 1.0)] {
        let stack = imagej(&format!("images=2 slices=2 unit=um {spacing}"));
        assert_eq!(of([200; 2], 1, &[stack]), micrometres([0.5; 2], Some(depth)));
    }
    assert_eq!(of([9600; 2], 2, &[imagej("unit=inch")]), None);
}

#[test]
fn ome_sides_each_have_a_unit() {
    let of = |sides: &str| size(&numbered(1, &[ome(&[(&sides.replace('#', "PhysicalSize"), "")])]));
    assert_eq!(of(r#"#X="250" #XUnit="nm" #Y="0.25" #YUnit="µm""#), micrometres([0.25; 2], None));
    assert_eq!(of(r#"#X="0.5" #Y="1" #Z="2000" #ZUnit="nm""#), micrometres([0.5, 1.0], Some(2.0)));
    assert_eq!(of(r#"#X="352.7778" #Y="352.7778""#), None);
    assert_eq!(of(r#"#X="1" #XUnit="pixel" #Y="1""#), None);
}
