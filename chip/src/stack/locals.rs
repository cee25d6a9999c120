//! The large variables on the stack, from the debug information. A frame's function often has them
//! only because it has inlined another.

use std::{fs, ops::Range, path::Path};

use addr2line::gimli::{self, AttributeValue, DwAt, EndianSlice, LittleEndian, UnitOffset};
use object::{Object, ObjectSection};

use crate::symbols::short_name;

const LARGE_BYTES: u64 = 64;

type Reader<'a> = EndianSlice<'a, LittleEndian>;
type Entry<'a> = gimli::DebuggingInformationEntry<Reader<'a>>;
/// The index of a unit, and an entry in it.
type Place = (usize, UnitOffset);

pub struct Local {
    /// The code of the function in whose frame it lies.
    pub code: Range<u32>,
    /// The function that declares it.
    pub function: String,
    pub name: String,
    pub bytes: u32,
}

struct Units<'a> {
    dwarf: gimli::Dwarf<Reader<'a>>,
    units: Vec<gimli::Unit<Reader<'a>>>,
}

pub fn large(elf: &Path) -> anyhow::Result<Vec<Local>> {
    let bytes = fs::read(elf)?;
    let file = object::File::parse(&*bytes)?;
    let dwarf = gimli::Dwarf::load(|id| {
        let data = file.section_by_name(id.name()).map_or(Ok(&[][..]), |it| it.data());
        data.map(|data| EndianSlice::new(data, LittleEndian))
    })?;
    let units = dwarf.units().map(|header| dwarf.unit(header?)).collect::<Result<_, _>>()?;
    let all = Units { dwarf, units };
    let mut locals = Vec::new();
    for (index, unit) in all.units.iter().enumerate() {
        // These are the functions around the present entry, each with its depth.
        let (mut entries, mut functions, mut code) = (unit.entries(), Vec::new(), 0..0);
        while let Some(entry) = entries.next_dfs()? {
            let place = (index, entry.offset());
            functions.retain(|&(depth, _)| depth < entry.depth());
            match entry.tag() {
                gimli::DW_TAG_subprogram => {
                    let range = all.dwarf.die_ranges(unit, entry)?.next()?;
                    code = range.map_or(code, |it| it.begin as u32..it.end as u32);
                    functions.push((entry.depth(), place));
                }
                gimli::DW_TAG_inlined_subroutine => functions.push((entry.depth(), place)),
                gimli::DW_TAG_variable if is_in_frame(entry) => {
                    let function = functions.last().map(|&(_, function)| function);
                    locals.extend(function.and_then(|it| all.local(place, it, code.clone())));
                }
                _ => {}
            }
        }
    }
    Ok(locals)
}

fn is_in_frame(variable: &Entry<'_>) -> bool {
    let location = variable.attr_value(gimli::DW_AT_location).and_then(|it| it.exprloc_value());
    location.is_some_and(|location| location.0.first() == Some(&gimli::DW_OP_fbreg.0))
}

impl<'a> Units<'a> {
    fn local(&self, variable: Place, function: Place, code: Range<u32>) -> Option<Local> {
        let bytes = self.bytes(variable).filter(|&bytes| bytes >= LARGE_BYTES)? as u32;
        Some(Local { code, function: self.name(function)?, name: self.name(variable)?, bytes })
    }

    fn name(&self, place: Place) -> Option<String> {
        let (unit, name) = self.attribute(place, gimli::DW_AT_name)?;
        Some(short_name(&self.dwarf.attr_string(&self.units[unit], name).ok()?.to_string_lossy()))
    }

    /// The size of a variable or a type. An array has the bounds of its dimensions as children.
    fn bytes(&self, place @ (unit, offset): Place) -> Option<u64> {
        if let Some((_, bytes)) = self.attribute(place, gimli::DW_AT_byte_size) {
            return bytes.udata_value();
        }
        let mut bytes = self.bytes(self.referred(self.attribute(place, gimli::DW_AT_type)?)?)?;
        let mut tree = self.units[unit].entries_tree(Some(offset)).ok()?;
        let mut dimensions = tree.root().ok()?.children();
        while let Some(dimension) = dimensions.next().ok()? {
            let number = |name| dimension.entry().attr_value(name)?.udata_value();
            let by_bound = || number(gimli::DW_AT_upper_bound)?.checked_add(1);
            bytes = bytes.checked_mul(number(gimli::DW_AT_count).or_else(by_bound)?)?;
        }
        Some(bytes)
    }

    /// An attribute of an entry, or of the one that it is an instance of, with the unit that has it.
    fn attribute(&self, place: Place, name: DwAt) -> Option<(usize, AttributeValue<Reader<'a>>)> {
        let entry = self.units[place.0].entry(place.1).ok()?;
        let own = |name| Some((place.0, entry.attr_value(name)?));
        own(name).or_else(|| {
            let origin = own(gimli::DW_AT_abstract_origin).or(own(gimli::DW_AT_specification))?;
            self.attribute(self.referred(origin)?, name)
        })
    }

    fn referred(&self, (unit, reference): (usize, AttributeValue<Reader<'a>>)) -> Option<Place> {
        match reference {
            AttributeValue::UnitRef(offset) => Some((unit, offset)),
            AttributeValue::DebugInfoRef(offset) => (self.units.iter().enumerate())
                .find_map(|(index, unit)| Some((index, offset.to_unit_offset(&unit.header)?))),
            _ => None,
        }
    }
}
