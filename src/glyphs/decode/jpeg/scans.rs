//! Makes a JPEG's missing data an error. Where a scan meets a marker too soon, or never comes, the decoder makes up the
//! rest and says nothing, even in its strict mode.

const BASELINE: u8 = 0xc0;
const EXTENDED: u8 = 0xc1;
const PROGRESSIVE: u8 = 0xc2;
const LOSSLESS: u8 = 0xc3;
const FIRST_RESTART: u8 = 0xd0;
const LAST_RESTART: u8 = 0xd7;
const START_OF_IMAGE: u8 = 0xd8;
const END_OF_IMAGE: u8 = 0xd9;
const START_OF_SCAN: u8 = 0xda;
const RESTART_INTERVAL: u8 = 0xdd;

/// Forty 1 bits, as a scan stores them. No Huffman code is all ones, so a decoder that reads on into these fails.
const SENTINEL: [u8; 10] = [0xff, 0, 0xff, 0, 0xff, 0, 0xff, 0, 0xff, 0];

const NO_END: &str = "it is cut short, with no end marker";
const BAD_HEADER: &str = "a header is malformed";

/// The same picture with a [`SENTINEL`] after each run of coded data, for a decoder in its strict mode. Stray bytes
/// between segments, which that mode refuses though they do no harm, are left out.
///
/// # Errors
/// If the end marker, a scan or a restart interval is missing.
pub(in crate::glyphs::decode) fn with_sentinels(mut rest: &[u8]) -> Result<Vec<u8>, &'static str> {
    let mut out = Vec::with_capacity(rest.len() + SENTINEL.len());
    let mut frame = None;
    let mut restart_interval = 0;
    loop {
        let (_, marker, after) = split_at_marker(rest)?;
        rest = after;
        if (FIRST_RESTART..=LAST_RESTART).contains(&marker) {
            continue;
        }
        out.extend([0xff, marker]);
        match marker {
            START_OF_IMAGE => continue,
            END_OF_IMAGE if frame.as_ref().is_none_or(Frame::is_complete) => return Ok(out),
            END_OF_IMAGE => return Err("it ends before its last scan"),
            _ => {}
        }
        let length = u16::from_be_bytes(*rest.first_chunk().ok_or(NO_END)?);
        let segment = rest.split_off(..usize::from(length)).ok_or(NO_END)?;
        out.extend(segment);
        match (marker, segment.get(2..).ok_or(BAD_HEADER)?) {
            (BASELINE | EXTENDED | PROGRESSIVE | LOSSLESS, header) => {
                frame = Some(Frame::read(marker, header).ok_or(BAD_HEADER)?);
            }
            (RESTART_INTERVAL, &[high, low]) => restart_interval = usize::from(u16::from_be_bytes([high, low])),
            (START_OF_SCAN, header) => {
                let frame = frame.as_mut().ok_or("it has no frame of Huffman codes")?;
                let units = frame.add_scan(header).ok_or(BAD_HEADER)?;
                let intervals = if restart_interval == 0 { 1 } else { units.div_ceil(restart_interval) };
                copy_scan(&mut rest, intervals, &mut out)?;
            }
            _ => {}
        }
    }
}

/// What comes before the next marker, its code, and what follows it.
fn split_at_marker(bytes: &[u8]) -> Result<(&[u8], u8, &[u8]), &'static str> {
    // A zero makes the byte before it data, and any number of 0xff may pad a marker.
    let is_marker = |&at: &usize| !matches!(bytes.get(at + 1), None | Some(0 | 0xff));
    let at = memchr::memchr_iter(0xff, bytes).find(is_marker).ok_or(NO_END)?;
    let padding = bytes[..at].iter().rev().take_while(|&&byte| byte == 0xff).count();
    Ok((&bytes[..at - padding], bytes[at + 1], &bytes[at + 2..]))
}

/// Leaves `rest` at the marker that ends the scan.
fn copy_scan(rest: &mut &[u8], intervals: usize, out: &mut Vec<u8>) -> Result<(), &'static str> {
    for interval in 0..intervals {
        let (data, marker, after) = split_at_marker(rest)?;
        out.extend(data);
        out.extend(SENTINEL);
        if interval + 1 == intervals {
            *rest = &rest[data.len()..];
        } else if marker == FIRST_RESTART + (interval % 8) as u8 {
            out.extend([0xff, marker]);
            *rest = after;
        } else {
            return Err("a part of a scan is missing");
        }
    }
    Ok(())
}

struct Frame {
    kind: u8,
    size: [usize; 2],
    components: Vec<Component>,
}

struct Component {
    id: u8,
    /// Its blocks across and down in a minimum coded unit.
    sampling: [usize; 2],
    /// A bit for each coefficient that some scan has given down to its lowest bit.
    finished: u64,
}

impl Frame {
    fn read(kind: u8, header: &[u8]) -> Option<Self> {
        let (&[_, height_high, height_low, width_high, width_low, _], components) = header.split_first_chunk()?;
        let size = [[width_high, width_low], [height_high, height_low]].map(|side| u16::from_be_bytes(side).into());
        let component = |&[id, factors, _]: &[u8; 3]| Component {
            id,
            sampling: [factors >> 4, factors & 15].map(|factor| factor.max(1).into()),
            finished: 0,
        };
        Some(Self { kind, size, components: components.as_chunks().0.iter().map(component).collect() })
    }

    /// Notes what a scan gives, and returns its number of minimum coded units.
    fn add_scan(&mut self, header: &[u8]) -> Option<usize> {
        let (selectors, &[first, last, bits]) = header.get(1..)?.split_last_chunk()?;
        let selectors: &[[u8; 2]] = selectors.as_chunks().0;
        let finished = match self.kind {
            PROGRESSIVE if bits & 15 != 0 => 0,
            PROGRESSIVE => (first..=last.min(63)).map(|coefficient| 1u64 << coefficient).sum(),
            _ => u64::MAX,
        };
        // A scan of one component has a unit for each block.
        let mut blocks = [1, 1];
        for component in self.components.iter_mut().filter(|one| selectors.iter().any(|&[id, _]| id == one.id)) {
            component.finished |= finished;
            if selectors.len() == 1 {
                blocks = component.sampling;
            }
        }
        let block_side = if self.kind == LOSSLESS { 1 } else { 8 };
        let units = |axis: usize| {
            let most = self.components.iter().map(|component| component.sampling[axis]).max()?;
            Some((self.size[axis] * blocks[axis]).div_ceil(most * block_side))
        };
        Some(units(0)? * units(1)?)
    }

    fn is_complete(&self) -> bool {
        self.components.iter().all(|component| component.finished == u64::MAX)
    }
}
