use super::*;
use crate::glyphs::decode::Array;

const NAMED: &str = r#"<Channel Name="DAPI"/><Channel Name="GFP"/><Channel Name="647"/><TiffData/>"#;

/// The first value of each channel.
fn firsts(page: &Page) -> Vec<f64> {
    page.channels().iter().map(|channel| values(channel)[0]).collect()
}

fn own(page: &Page) -> (f64, String) {
    (values(&page.bitmap())[0], page.channel().map(ToString::to_string).unwrap_or_default())
}

fn refusal(file: &[u8], choice: &str) -> String {
    read(file, Channel::Grey, Some(choice)).unwrap_err().to_string()
}

#[test]
fn the_channels_of_a_hyperstack_make_one_page() {
    let tags = [imagej("images=12 channels=2 slices=3 frames=2")];
    let planes: Vec<u8> = (0..12).flat_map(|index| [index; 2]).collect();
    let one_directory = tiff(&[planes], &[tags[0].clone(), (279, number(2))]);
    for file in [numbered(12, &tags), one_directory] {
        let pages = read(&file, Channel::Grey, Some("2")).unwrap();
        assert_eq!(pages.len(), 6);
        for (index, page) in pages.iter().enumerate() {
            let (first, at) = (2.0 * index as f64, page.position().unwrap());
            assert_eq!((own(page), firsts(page)), ((first + 1.0, "2".into()), vec![first, first + 1.0]));
            assert_eq!(
                (page.number(), at.slice, at.depth, at.time_point),
                (Some(index + 1), index % 3 + 1, 3, index / 3 + 1)
            );
        }
    }
    let page = only_page(&numbered(2, &[imagej("images=2 channels=2")]), None);
    assert_eq!((own(&page), page.number()), ((0.0, "1".into()), None));
}

#[test]
fn sizes_that_do_not_fit_the_file_make_no_channels() {
    let pages = read(&numbered(3, &[imagej("images=3 channels=2")]), Channel::Grey, None).unwrap();
    assert_eq!(pages.iter().map(own).collect::<Vec<_>>(), [0.0, 1.0, 2.0].map(|value| (value, String::new())));
    let copy = tiff(&[[0; 2]], &[imagej("images=2 channels=2"), (259, number(32_773)), (256, number(1))]);
    assert_eq!(only_page(&copy, None).channel(), None);
    assert!(
        refusal(&numbered(3, &[imagej("images=4 channels=2 slices=2")]), "2").contains("break off after 3 of the 4")
    );
}

#[test]
fn ome_planes_may_be_in_any_order() {
    for order in ["CZT", "CTZ", "ZCT", "ZTC", "TCZ", "TZC"] {
        let size = |letter| match letter {
            'C' => 3,
            'Z' => 4,
            _ => 2,
        };
        let stride = |axis| order.chars().take_while(|&letter| letter != axis).map(size).product::<usize>();
        let sizes = format!(r#"DimensionOrder="XY{order}" SizeC="3" SizeZ="4" SizeT="2""#);
        let pages = read(&numbered(24, &[ome(&[(&sizes, NAMED)])]), Channel::Grey, Some("gfp")).unwrap();
        let mut places = std::collections::BTreeSet::new();
        for page in &pages {
            let at = page.position().unwrap();
            let first = (at.slice - 1) * stride('Z') + (at.time_point - 1) * stride('T');
            let planes = [0, 1, 2].map(|channel| (first + channel * stride('C')) as f64);
            assert_eq!((own(page), firsts(page)), ((planes[1], "2 (GFP)".into()), planes.to_vec()), "{order}");
            places.insert((at.slice, at.time_point));
        }
        assert_eq!((pages.len(), places.len()), (8, 8));
    }
}

#[test]
fn ome_runs_say_where_each_plane_is() {
    let sizes = r#"DimensionOrder="XYCZT" SizeC="2" SizeZ="1" SizeT="1""#;
    let backwards = r#"<TiffData IFD="1"/><TiffData IFD="0" FirstC="1"/>"#;
    let file = numbered(4, &[ome(&[(sizes, backwards), (sizes, r#"<TiffData IFD="2" PlaneCount="2"/>"#)])]);
    let pages = read(&file, Channel::Grey, None).unwrap();
    assert_eq!(pages.iter().map(firsts).collect::<Vec<_>>(), [[1.0, 0.0], [2.0, 3.0]]);
    assert_eq!(pages[1].position().unwrap().series, 2);
    assert_eq!(firsts(&only_page(&numbered(2, &[ome(&[(sizes, "")])]), None)), [0.0, 1.0]);

    let set =
        r#"<TiffData IFD="0"><UUID>there</UUID></TiffData><TiffData IFD="0" FirstC="1"><UUID>here</UUID></TiffData>"#;
    let file = numbered(1, &[ome(&[(sizes, set)])]);
    assert_eq!(own(&only_page(&file, None)), (0.0, "2".into()));
    assert_eq!(refusal(&file, "1"), "channel 1 of this page is not in this file");
}

#[test]
fn a_channel_that_does_not_exist_lists_those_that_do() {
    let file = numbered(3, &[ome(&[(r#"DimensionOrder="XYCZT" SizeC="3" SizeZ="1" SizeT="1""#, NAMED)])]);
    assert_eq!(own(&only_page(&file, Some("647"))).0, 2.0);
    for choice in ["4", "red"] {
        assert!(refusal(&file, choice).ends_with("expected 1 (DAPI), 2 (GFP) or 3 (647)"));
    }
    assert!(refusal(&numbered(1, &[]), "2").ends_with("expected its only one, 1"));
    assert!(["0", "-1", " "].iter().all(|bad| bad.parse::<ChannelChoice>().is_err()));
}

#[test]
fn extra_samples_are_channels() {
    let file = tiff(&[[1, 2, 3, 4, 5, 6, 7, 8]], &[(277, number(4)), (338, Value::Numbers(vec![0; 3]))]);
    assert_eq!(values(&only_page(&file, Some("4")).bitmap()), [4.0, 8.0]);
    let page = only_page(&file, None);
    assert_eq!((own(&page), firsts(&page)), ((1.0, "1".into()), vec![1.0, 2.0, 3.0, 4.0]));
}

#[test]
fn a_colour_picture_is_grey_or_one_of_its_colours() {
    let palette = [10, 20, 200].into_iter().flat_map(|level| [level; 256]).collect();
    for file in [b"P3 1 1 255  10 20 200".to_vec(), numbered(1, &[(262, number(3)), (320, Value::Numbers(palette))])] {
        let (grey, blue) = (only_page(&file, None), only_page(&file, Some("blue")));
        assert_eq!((own(&grey), firsts(&grey)), ((38.0, "grey".into()), vec![10.0, 20.0, 200.0]));
        assert_eq!(own(&blue), (200.0, "3 (blue)".into()));
        assert_eq!((grey.is_from_colours(), blue.is_from_colours()), (true, false));
    }
}

#[test]
fn an_array_has_any_number_of_channels() {
    let samples: [u16; 7] = [1, 2, 3, 4, 5, 6, 7];
    let last = |array: Array, count: usize| {
        let choice = count.to_string().parse().unwrap();
        let (page, _) = array.page(Channel::Auto, Some(&choice), true, &Limits::default()).unwrap();
        (own(&page).0, firsts(&page).len())
    };
    for count in 2..=7 {
        let array = Array::new(&samples[..count], [1, 1, count]);
        assert_eq!([last(array, count), last(array.without_colours(), count)], [(count as f64, count); 2]);
    }
}
