use cullery_formats::builds::Placement;
use cullery_furniture::files::placements::{read, write};
use glam::vec3;

const CLEAN: &str = "id,item,x,y,z,yaw\na,chair,1.5,0,-2.25,90\nb,sofa,3,1,4,0\n";

#[test]
fn a_table_as_people_save_it_reads_like_a_clean_one() {
    let clean = read(CLEAN.as_bytes()).unwrap();
    assert_eq!(
        (&*clean[0].item, clean[0].position, clean[0].yaw, clean.len()),
        ("chair", vec3(1.5, 0.0, -2.25), 90.0, 2)
    );
    let variants = [
        format!("\u{feff}{}", CLEAN.replace('\n', "\r\n")),
        CLEAN.replace('\n', "\r"),
        CLEAN.replace(',', ";").replace('.', ","),
        CLEAN.replace(',', "\t"),
        CLEAN.replace(',', " , ").replace("id , item , x", "ID,Item,X"),
        format!("Town hall,,\n\n{}", CLEAN.replace("\nb", "\n,,,,,\n\nb")),
        "yaw,z,y,x,item,id,note\n90,\"-2,25\",0,\"1,5\",chair,a,by the door\n,4,1,3,sofa,b,".into(),
    ];
    for text in variants {
        assert_eq!(read(text.as_bytes()).unwrap(), clean, "{text}");
    }
}

#[test]
fn an_error_is_named_with_its_line() {
    let cases = [
        (CLEAN.replace("1.5", "1,5"), "line 2: it has more cells"),
        (CLEAN.replace("\nb,sofa,3", "\n\nb,sofa,three"), "line 4: x is “three”"),
        (CLEAN.replace("b,", "a,"), "is on line 2 too"),
        (CLEAN.replace("item", "kind"), "no column named item"),
    ];
    for (text, cause) in cases {
        let message = read(text.as_bytes()).unwrap_err().to_string();
        assert!(message.contains(cause), "{message}");
    }
}

#[test]
fn what_is_written_reads_back_and_is_no_formula() {
    let pieces = [Placement {
        id: "=1+1".into(),
        item: "a, \"b\"".into(),
        position: vec3(-0.1, 2.0, 3.3),
        yaw: 22.5,
        world: "nether".into(),
    }];
    let bytes = write(&pieces).unwrap();
    assert!(String::from_utf8_lossy(&bytes).contains("\n'=1+1,"));
    assert_eq!(read(&bytes).unwrap(), pieces);
}
