//! The `.osm.pbf` format.

use std::{
    io::Cursor,
    panic::{AssertUnwindSafe, catch_unwind},
};

use osmpbf::{BlobDecode, BlobReader, Element, RelMemberType};

use crate::{area::LatLon, error::ImportError, extract::Extract, tags::Tags};

/// Such a file begins with a length, and then with a header of this name.
pub(crate) fn is_one(bytes: &[u8]) -> bool {
    bytes.get(6..).is_some_and(|rest| rest.starts_with(b"OSMHeader"))
}

pub(crate) fn read(bytes: &[u8], extract: &mut Extract) -> Result<(), ImportError> {
    let mut source = Cursor::new(bytes);
    loop {
        let start = source.position();
        let blob = BlobReader::new(&mut source).next();
        let is_at_the_end = source.position() >= bytes.len() as u64;
        let fault = |error: osmpbf::Error| {
            if is_at_the_end {
                ImportError::CutOff
            } else {
                ImportError::Damaged(error.to_string())
            }
        };
        let Some(blob) = blob else {
            return if start == bytes.len() as u64 { Ok(()) } else { Err(ImportError::CutOff) };
        };
        if let BlobDecode::OsmData(block) = blob.map_err(fault)?.decode().map_err(fault)? {
            // `osmpbf` panics on an unknown kind of member, and in a debug build on numbers that overflow.
            let add_all = || block.elements().try_for_each(|element| add(&element, extract));
            catch_unwind(AssertUnwindSafe(add_all)).map_err(|_| {
                ImportError::Damaged("a block holds impossible values".to_owned())
            })??;
        }
    }
}

fn add(element: &Element, extract: &mut Extract) -> Result<(), ImportError> {
    match element {
        Element::Node(node) => extract.add_node(
            node.id(),
            LatLon::new(node.lat(), node.lon()),
            Tags(&Vec::from_iter(node.tags())),
        ),
        Element::DenseNode(node) => extract.add_node(
            node.id(),
            LatLon::new(node.lat(), node.lon()),
            Tags(&Vec::from_iter(node.tags())),
        ),
        Element::Way(way) => {
            extract.add_way(way.id(), way.refs().collect(), Tags(&Vec::from_iter(way.tags())))
        }
        Element::Relation(relation) => {
            let ways = relation
                .members()
                .filter(|it| it.member_type == RelMemberType::Way)
                .map(|it| it.member_id);
            extract.add_relation(ways.collect(), Tags(&Vec::from_iter(relation.tags())))
        }
    }
}
