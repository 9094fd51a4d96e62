//! The mark that ruleout leaves in each picture that it writes, and by which it knows that it may replace one.

use std::io::{self, Write};

/// As the `Software` of a PNG or a TIFF.
pub(super) const SOFTWARE: &str = "ruleout";

/// How each SVG starts. Its other attributes follow.
pub const SVG_START: &str = r#"<svg xmlns="http://www.w3.org/2000/svg" data-software="ruleout""#;

/// Writes each pixel's red, green and blue as a marked PNG.
///
/// # Errors
/// If `out` fails, or `samples` is not of this size.
pub fn write_png((width, height): (u32, u32), samples: &[u8], out: &mut dyn Write) -> io::Result<()> {
    let mut encoder = png::Encoder::new(out, width, height);
    encoder.set_color(png::ColorType::Rgb);
    encoder.set_compression(png::Compression::Fast);
    encoder.add_text_chunk("Software".to_owned(), SOFTWARE.to_owned())?;
    let mut writer = encoder.write_header()?;
    writer.write_image_data(samples)?;
    Ok(writer.finish()?)
}

/// Editors carry a PNG's text over, but put it elsewhere, so the mark counts only in its own place.
#[cfg(feature = "os")]
pub(super) fn is_on(mut file: impl io::Read + io::Seek) -> io::Result<bool> {
    use io::Read;

    /// Past the signature, the header chunk and the next chunk's length.
    const SECOND_CHUNK: usize = 37;
    let mut start = Vec::new();
    file.by_ref().take(128).read_to_end(&mut start)?;
    if start.starts_with(b"\x89PNG") {
        let chunk = format!("tEXtSoftware\0{SOFTWARE}");
        return Ok(start.get(SECOND_CHUNK..).is_some_and(|rest| rest.starts_with(chunk.as_bytes())));
    }
    if start.starts_with(SVG_START.as_bytes()) {
        return Ok(true);
    }
    file.rewind()?;
    let software =
        tiff::decoder::Decoder::new(file).and_then(|mut tiff| tiff.get_tag_ascii_string(tiff::tags::Tag::Software));
    Ok(software.is_ok_and(|software| software == SOFTWARE))
}
