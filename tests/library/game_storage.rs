use std::fs;

use quadcade::prelude::*;
use quadcade::{Error, FileStorage, Storage};

use crate::test_game::create_harness;

#[test]
fn any_name_is_distinct_file_in_directory() {
    let root = tempfile::tempdir().unwrap();
    let mut storage = Storage::new(FileStorage::new(root.path().join("saves")));
    let names = ["best", "Best", "../best", "a/b", "..", "", "%", "con", "日本", "a\0"];
    (0_u32..).zip(names).for_each(|(value, name)| storage.save(name, &value));
    assert_eq!(fs::read_dir(root.path()).unwrap().count(), 1);
    assert_eq!(fs::read_dir(root.path().join("saves")).unwrap().count(), names.len() + 1);
    let mut storage = Storage::new(FileStorage::new(root.path().join("saves")));
    assert!(names.into_iter().map(|name| storage.load::<u32>(name).unwrap()).eq(0..10));
}

#[test]
fn damaged_value_is_backed_up_before_replacement() {
    let directory = tempfile::tempdir().unwrap();
    let mut storage = Storage::new(FileStorage::new(directory.path()));
    let cases: [(&[u8], bool); 3] = [(b"[1, 2", false), (b"\xFF\xFE", false), (b"\"text\"", true)];
    for (number, (content, is_loaded)) in (1..).zip(cases) {
        fs::write(directory.path().join("best.json"), content).unwrap();
        assert!(!is_loaded || storage.load::<u32>("best").is_none());
        storage.save("best", &6);
        storage.save("best", &7);
        assert_eq!(
            fs::read(directory.path().join(format!("best.damaged-{number}.json"))).unwrap(),
            content
        );
        assert_eq!(storage.load("best"), Some(7));
    }
    assert!(!directory.path().join("best.damaged-4.json").exists());
}

/// File locks belong to open files, so threads contend as processes do.
#[test]
fn concurrent_updates_lose_nothing() {
    let directory = tempfile::tempdir().unwrap();
    let open_storage = || Storage::new(FileStorage::new(directory.path()));
    std::thread::scope(|scope| {
        for _ in 0..4 {
            scope.spawn(|| {
                (0..10)
                    .for_each(|_| _ = open_storage().update("count", |count: &mut u32| *count += 1))
            });
        }
    });
    assert_eq!(open_storage().load("count"), Some(40));
}

#[test]
fn failed_save_is_retried_on_exit_and_then_reported() {
    for is_repaired in [false, true] {
        let root = tempfile::tempdir().unwrap();
        let directory = root.path().join("saves");
        fs::write(&directory, "a file in place of the directory").unwrap();
        let options = RunOptions::default().storage(FileStorage::new(&directory));
        let mut harness = create_harness(options, |context| {
            context.storage.save("best", &7);
            context.storage.load::<u32>("best")
        });
        assert_eq!(harness.step(1).game().results, [Some(7)]);
        if is_repaired {
            fs::remove_file(&directory).unwrap();
            harness.finish().unwrap();
            assert_eq!(fs::read_to_string(directory.join("best.json")).unwrap(), "7");
        } else {
            assert!(matches!(harness.finish(), Err(Error::Save { name, .. }) if name == "best"));
        }
    }
}
