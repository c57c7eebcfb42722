//! Steps recorded from ClassicUO and ServUO, found through `RUNEWIRE_ORACLE`.

use std::fs;
use std::process::Command;

use runewire_core::wire::Direction;
use runewire_terrain::{ClientFiles, Terrain};
use serde::Deserialize;

use crate::{FACET, at, bare};

#[derive(Debug, Deserialize)]
struct Step {
    x: u16,
    y: u16,
    z: i8,
    direction: u8,
    #[serde(alias = "client_to_z")]
    to_z: Option<i8>,
}

#[test]
fn every_recorded_step_matches_from_every_form_of_the_files() {
    let Some(oracle) = runewire_samples::oracle("terrain") else { return };
    let read = |name| -> Vec<Step> {
        let lines = fs::read_to_string(oracle.join(name)).unwrap();
        lines.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    };
    let (agreed, disputed) = (read("steps.jsonl"), read("disputed.jsonl"));
    let unpacked = tempfile::tempdir().unwrap();
    let mut tar = Command::new("tar");
    tar.arg("-xf").arg(oracle.join("files.tar.xz")).arg("-C").arg(unpacked.path());
    assert!(tar.status().unwrap().success());

    for (map, tiledata, extras) in [
        ("map4.mul", "tiledata.mul", &["texidx.mul"][..]),
        ("map4.mul", "tiledata-old.mul", &[]),
        ("map4LegacyMUL.uop", "tiledata.mul", &[]),
        ("map4LegacyMUL.uop", "tiledata-old.mul", &["texidx.mul"]),
    ] {
        let dir = tempfile::tempdir().unwrap();
        let copy = |from, to| fs::copy(unpacked.path().join(from), dir.path().join(to)).unwrap();
        copy(tiledata, "tiledata.mul");
        for name in [map, "staidx4.mul", "statics4.mul"].iter().chain(extras) {
            copy(name, name);
        }
        let terrain = ClientFiles::open(dir.path()).unwrap();

        // At the last row and column the client reads past the end of the map.
        let size = terrain.size(FACET).unwrap();
        let inland: Vec<_> = (disputed.iter())
            .filter(|step| step.x + 2 < size.width && step.y + 2 < size.height)
            .collect();
        assert!(!agreed.is_empty() && !inland.is_empty());
        for step in agreed.iter().chain(inland.iter().copied()) {
            let to = terrain.step(bare(), at(step.x, step.y, step.z), Direction(step.direction));
            assert_eq!(to.map(|to| to.z), step.to_z, "{step:?} from {map} and {tiledata}");
        }
        println!("{map}, {tiledata}: {} agreed, {} disputed", agreed.len(), inland.len());
    }
}
