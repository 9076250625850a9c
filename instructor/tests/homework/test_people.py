"""Who is who, with a roster and without."""

import random

import pytest

from course_utils._cli.errors import CommandError
from instructor.tests.homework.classroom import WRONG, read_csv, write_csv
from teaching.homework.intake.people import who_is_who
from teaching.homework.intake.roster import Student, read_roster
from teaching.homework.record import HandIn

CLASS = [
    ("Jo Ann Doe", "1001", "jdoe@uni.test"),
    ("Kim Lee", "1002", "klee@uni.test"),
    ("Kim Lee", "1003", "klee2@uni.test"),
    ("Zoë Ångström", "1004", "za@uni.test"),
]


def sent(name, lms="", lms_id="", assignment="hw1", **more):
    return HandIn(f"{name}{lms_id}{assignment}{more}", assignment, name, name, lms, lms_id, **more)


def owners(hand_ins, students=()):
    people = who_is_who([students or [Student(*row) for row in CLASS]], hand_ins, [])
    found = {h.id: p.student.id if p.student else None for p in people for h in p.hand_ins}
    assert all(p.doubt for p in people if not p.student)
    return [found[h.id] for h in hand_ins]


@pytest.mark.parametrize(
    ("hand_in", "owner"),
    [
        (sent("Doe, Jo Ann"), "1001"),
        (sent("jo_ann_doe"), "1001"),
        (sent("jdoe"), "1001"),
        (sent("1001"), "1001"),
        (sent("Kim Lee 1003"), "1003"),
        (sent("Zoe Angstrom"), "1004"),
        (sent("doejoann", "canvas", "77"), "1001"),
        (sent("marriedjo", "canvas", "1001"), "1001"),
        (sent("leekim", "canvas", "1003"), "1003"),
        (sent("klee2", "blackboard", "klee2"), "1003"),
        (sent("Project_klee2", "blackboard", "Project_klee2"), "1003"),
        (sent("Kim Lee", "moodle", "5", email="KLee@uni.test"), "1002"),
        (sent("Jo Ann Doe", "moodle", "1004"), "1001"),  # Moodle's number is nobody's id.
        (sent("Kim Lee"), None),
        (sent("Kim Lee", "moodle", "5"), None),
        (sent("Jo Doe"), None),
        (sent("Jo Ann Doe Smith"), None),
        (sent("doejoann", "canvas", "1004"), None),
        (sent("Jo Ann Doe", "moodle", "6", email="other@uni.test"), None),
        (sent(""), None),
    ],
)
def test_only_what_is_certain_is_matched(hand_in, owner):
    assert owners([hand_in]) == [owner]


@pytest.mark.parametrize(("lms", "name"), [("moodle", "Jo Ann Doe"), ("canvas", "doejoann")])
def test_a_namesake_who_is_not_on_the_roster_makes_both_uncertain(lms, name):
    assert owners([sent(name, lms, "5"), sent(name, lms, "6")]) == [None, None]


def test_canvas_ids_decide_on_a_canvas_roster():
    students = [Student("Doe, Jo", "11", "", ["12"], canvas=True)]
    assert owners([sent("new", "canvas", "11"), sent("doejo", "canvas", "12")], students) == [
        "11",
        None,
    ]


def test_two_accounts_never_share_a_row_whatever_the_order():
    rng = random.Random(0)
    for _ in range(100):
        names = [rng.choice(["Kim Lee", "Lee Kim", "Jo Ann Doe", "Al"]) for _ in range(5)]
        lms = rng.choice(["canvas", "moodle", "brightspace"])
        hand_ins = [
            sent(name, lms, f"{week if lms == 'moodle' else ''}9{n}", f"hw{week}")
            for n, name in enumerate(names)
            for week in (1, 2)
        ]
        students = [Student(*row) for row in rng.sample(CLASS, rng.randrange(5))]
        rows = [
            [(p.label, sorted(h.id for h in p.hand_ins)) for p in who_is_who([students], order, [])]
            for order in (hand_ins, rng.sample(hand_ins, len(hand_ins)))
        ]
        assert rows[0] == rows[1] and len(dict(rows[0])) == len(rows[0])
        for person in who_is_who([students], hand_ins, []):
            assert len({h.lms_id[-1] for h in person.hand_ins}) <= 1


EXPORTS = {
    "plain": ("Name;E-mail\nJo Doe;jo@uni.test\n\n", ("Jo Doe", "", "jo@uni.test")),
    "zeros": ("id,name\n007,Jo Doe", ("Jo Doe", "007", "")),
    "canvas": (
        "Student,ID,SIS User ID,SIS Login ID,Section,hw1 (5)\n,,,,,Manual Posting\n"
        '    Points Possible,,,,,10.00\n"Doe, Jo",11,s1,jdoe,A,\n"Student, Test",99,,abc,A,',
        ("Doe, Jo", "11", ""),
    ),
    "moodle": (
        "Vorname,Nachname,ID-Nummer,Institution,Abteilung,E-Mail-Adresse,Kurs gesamt\n"
        "Jö,Doe,,,,jo@uni.test,-",
        ("Jö Doe", "", "jo@uni.test"),
    ),
    "blackboard": (
        '"Last Name","First Name","Username","Student ID"\nDoe,Jo,jdoe,s1',
        ("Jo Doe", "s1", ""),
    ),
    "brightspace": (
        "OrgDefinedId,Last Name,First Name,Email\n#s1,Doe,Jo,jo@uni.test",
        ("Jo Doe", "s1", "jo@uni.test"),
    ),
}


@pytest.mark.parametrize("encoding", ["utf-8-sig", "cp1252", "utf-16"])
@pytest.mark.parametrize("kind", EXPORTS)
def test_rosters_as_they_are_exported(tmp_path, kind, encoding):
    text, expected = EXPORTS[kind]
    (tmp_path / "roster.csv").write_text(text, encoding)
    assert [(s.name, s.id, s.email) for s in read_roster(tmp_path / "roster.csv")] == [expected]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("name\nJo", "one headed `id` or `email`"),
        ("name,id\nJo,1\nAl,1", "gives 1 to more than one"),
        ("name,id\nJo,", "a row lacks"),
        ('id,name\n1,"Jo\n2,Al', "is not closed"),
        ("name,id\nDoe, Jo,1", "quotation marks"),
        ("name,id\n", "lists nobody"),
        ("", "empty"),
    ],
)
def test_a_faulty_roster_is_refused(tmp_path, text, cause):
    (tmp_path / "roster.csv").write_text(text)
    with pytest.raises(CommandError, match=cause):
        read_roster(tmp_path / "roster.csv")


def test_loose_files_with_no_roster(room):
    right, wrong = room.hand_in(), room.hand_in(q1_code=WRONG)
    files = {f"hw1_2027_01_{name}.ipynb": right for name in ("ida", "ben", "cy")}
    room.grade(
        files
        | {"Kim Lee hw1.ipynb": right, "Kim Lee hw1 v2.ipynb": wrong, "hw1 final.ipynb": right}
    )
    *named, (unnamed, _) = room.scores()
    assert named == [("2027_01_ben", 7), ("2027_01_cy", 7), ("2027_01_ida", 7), ("Kim Lee", 5)]
    assert "Kim Lee hw1 v2.ipynb" in room.sheet()["Kim Lee"]["status"]
    assert f'"{unnamed}": the name hw1 final.ipynb does not say' in room.output
    room.run("match", unnamed, "2027_01_cy")
    room.run("match", "2027_01_ben", "--nobody")
    assert [name for name, _ in room.scores()] == ["2027_01_cy", "2027_01_ida", "Kim Lee"]
    assert sorted(path.name for path in (room.root / "feedback").iterdir()) == [
        name for name, _ in room.scores()
    ]
    room.run("match", "2027_01_ben", "2027_01_ben")
    assert len(room.scores()) == 4


def test_a_moodle_student_is_one_person_all_term(room):
    room.grade({"Jo Doe_56_assignsubmission_file/hw1.ipynb": room.hand_in()})
    room.grade({"Jo Doe_203_assignsubmission_file/hw2.ipynb": room.hand_in("hw2")}, "hw2")
    room.run("term")
    (row,) = read_csv(room.root / "term.csv")
    assert (row["student"], row["total"]) == ("Jo Doe", "14") and room.feedback("Jo Doe", "hw2")


def test_a_term_with_a_roster_that_comes_after_marking(room):
    right, wrong = room.hand_in(), room.hand_in(q1_code=WRONG)
    room.grade(
        {
            "Joey_56_assignsubmission_file/hw1.ipynb": right,
            "Kim Lee.ipynb": right,
            "Kim Lee (1).ipynb": wrong,
        }
    )
    room.mark("Joey", 3)
    listed = room.roster(*CLASS)
    assert (
        '"Joey": not matched' in listed
        and listed.count("could be Kim Lee_1002 or Kim Lee_1003") == 2
    )
    assert "could be any of" in room.run("match", "Kim Lee.ipynb", "Kim Lee", status=1)
    room.run("match", "Joey", "Doe, Jo Ann")
    room.run("match", "Kim Lee.ipynb", "1002")
    assert "Say whose" not in room.run("match", "Kim Lee (1).ipynb", "klee2@uni.test")
    assert room.sheet()["Zoë Ångström"]["status"] == "nothing handed in"

    room.grade({"Joey_91_assignsubmission_file/hw2.ipynb": room.hand_in("hw2")}, "hw2")
    room.roster(*CLASS, ("New Comer", "1005", ""))
    room.run("term")
    rows = {
        r["id"]: (r["hw1"], r["hw2"], r["total"], r["awaiting_marking"], r["not_handed_in"])
        for r in read_csv(room.root / "term.csv")
    }
    assert rows == {
        "1001": ("10", "7", "17", "hw2", ""),
        "1002": ("7", "0", "7", "hw1", "hw2"),
        "1003": ("5", "0", "5", "hw1", "hw2"),
        "1004": ("0", "0", "0", "", "hw1 hw2"),
        "1005": ("0", "0", "0", "", "hw1 hw2"),
    }


GRADESCOPE = b"""---
submission_501:
  :submitters:
  - :name: Kim Lee
    :sid: '1003'
    :email: klee2@uni.test
  - :name: Jo Doe
    :sid:
    :email: jdoe@uni.test
  :created_at: 2027-02-04 09:30:00.123456000 Z
"""


def test_a_gradescope_group_is_marked_once_for_all(room):
    room.roster(*CLASS)
    room.run("due", "hw1", "2027-02-01")
    top = "assignment_9_export"
    room.grade(
        {
            f"{top}/submission_metadata.yml": GRADESCOPE,
            f"{top}/submission_501/hw1.ipynb": room.hand_in(),
        }
    )
    room.run("marks-out", "hw1")
    (row,) = read_csv(room.root / "marking/hw1-marks-1.csv")
    room.run("marks-in", "hw1", write_csv(room.folder / "back.csv", [row | {"mark": "3"}]))
    assert [(r["lms_id"], r["score"]) for r in room.rows()] == [
        ("1001", "10"),
        ("1002", "0"),
        ("1003", "10"),
        ("1004", "0"),
    ]
    assert "late: handed in 2027-02-0" in room.rows()[0]["status"]


def test_a_group_or_a_removal_can_be_for_one_assignment(room):
    room.roster(*CLASS)
    room.grade({"team_1_1001_70088_hw1.ipynb": room.hand_in(), "za.ipynb": room.hand_in()})
    room.grade(
        {"doejoann_1001_99_hw2.ipynb": room.hand_in("hw2"), "za.ipynb": room.hand_in("hw2")}, "hw2"
    )
    assert "--assignment" in room.run("match", "1001", "1001", "1002", status=1)
    room.run("match", "1001", "1001", "1002", "--assignment", "hw1")
    room.run("match", "1004", "--nobody", "--assignment", "hw2")
    assert [row["score"] for row in room.rows("hw1")] == ["7", "7", "0", "7"]
    assert [row["score"] for row in room.rows("hw2")] == ["7", "0", "0", "0"]


def test_the_members_of_a_group_keep_their_own_ids(room):
    room.grade(
        {f"{who}_hw2.ipynb": room.hand_in("hw2") for who in ("ann_11_90", "bo_22_91")}, "hw2"
    )
    room.grade({"bo_22_92_hw1.ipynb": room.hand_in()})
    room.run("match", "22", "11", "22", "--assignment", "hw1")
    assert [(row["lms_id"], row["score"]) for row in room.rows()] == [("11", "7"), ("22", "7")]
    room.run("term")
    assert [row["id"] for row in read_csv(room.root / "term.csv")] == ["11", "22"]
