//! `solve show`.

use insta::assert_snapshot;

use crate::project::{BOARD, CUBE, Project, named};

fn project() -> Project {
    let board =
        "direction = \"L D\"\nboard = [[2, 2, 1073741824], [0, 4, 0], [0, 0, 1073741824]]\n";
    let nasty =
        "description = \"\"\"1. <script>a & b</script>\n```\n# *c* [d](e) \\u0007 ]]>\"\"\"\n";
    let many = named("<b>", &format!("{nasty}{BOARD}")) + &named("cube", &CUBE.replace('R', "F'"));
    Project::with(&[("board.toml", board), ("many.toml", &many)])
}

#[test]
fn each_format_is_locked() {
    for format in ["text", "markdown", "svg"] {
        let cases = [
            ("board", "board.toml"),
            ("cube", "many.toml --case cube"),
            ("markup", "many.toml --case <b>"),
        ];
        for (name, case) in cases {
            let drawn = project()
                .solve(&format!("show {case} --format {format}"))
                .exits(0);
            assert_snapshot!(format!("{name}_{format}"), drawn.out);
        }
    }
}

#[test]
fn what_cannot_be_shown_is_explained() {
    let project = project();
    project.write(
        "bad.toml",
        named("bad", &CUBE.replace('R', "Q")) + &named("good", BOARD),
    );
    project.write(
        "refused.toml",
        CUBE.replace('R', "Q") + "expect_error = \"unknown\"",
    );
    project.write("long.toml", CUBE.replace('R', "(R U)999999999"));
    let lines = [
        "many.toml",
        "many.toml --case x",
        "board.toml --case x",
        ".",
        "long.toml",
        "bad.toml --case bad",
        "refused.toml",
    ];
    assert_snapshot!(
        lines
            .map(|line| project.solve(&format!("show {line}")).to_string())
            .concat()
    );
    assert_eq!(project.solve("show bad.toml --case good").exits(0).err, "");

    project.write("long.toml", CUBE.replace('R', "(R U)500"));
    project.solve("show long.toml").exits(0).says("1000. U\n");
    project.write("wrong.toml", format!("{CUBE}expect = \"solved\""));
    project
        .solve("show wrong.toml")
        .exits(1)
        .says("1. R\n")
        .says("differs from `expect`");
}
