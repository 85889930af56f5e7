import statistics
from datetime import date

import pytest

import foglio


def test_every_combination_is_tried_on_a_copy(model):
    trials = model.scenarios(["B1", "B1>20"], vary={"Price": [2, 4], "Rate": "0..1 by 0.5"})
    assert [list(trial.values()) for trial in trials] == [
        [price, rate, price * 3 * (1 + rate), price * 3 * (1 + rate) > 20]
        for price in (2, 4)
        for rate in (0, 0.5, 1)
    ]
    assert (list(trials[0]), model["B1"]) == (["A1", "A3", "B1", "B1>20"], 45)


def test_the_keys_of_dicts_are_references_or_pass_through(model):
    rows = ({"case": f"no. {n}", "Price": n, "A2": 2, "Sheet1!A3": 0} for n in range(1000))
    trials = model.scenarios({"total": "B1"}, rows)
    assert [trial["total"] for trial in trials] == [2 * n for n in range(1000)]
    assert trials[7]["case"] == "no. 7"


def test_rows_come_from_a_file_with_a_map(model, tmp_path):
    (tmp_path / "cases.csv").write_text("Cases\n\ncost,units\n1,2\n3,4\n")
    trials = model.scenarios("B1", tmp_path / "cases.csv", map={"cost": "A1"})
    assert trials == [{"cost": 1, "units": 2, "B1": 3}, {"cost": 3, "units": 4, "B1": 18}]


def test_dates_go_in_and_come_out(book):
    trials = book.scenarios({"due": "EDATE(A1,1)"}, vary={"A1": [date(2026, 1, 31)]})
    assert trials == [{"A1": date(2026, 1, 31), "due": date(2026, 2, 28)}]


def test_random_trials_follow_the_seed():
    draws = [foglio.Workbook(seed=1, threads=n).scenarios("RAND()", trials=100) for n in (1, 3)]
    assert draws[0] == draws[1]
    assert len({trial["RAND()"] for trial in draws[0]}) == 100


def test_statistics_are_those_of_the_trials(book):
    squares = [n * n for n in range(1, 10)]
    summary = book.statistics({"square": 'IF(A1,A1^2,"none")'}, vary={"A1": range(10)})["square"]
    assert (summary.count, summary.others, summary.min, summary.max) == (9, 1, 1, 81)
    assert (summary.mean, summary.stdev) == pytest.approx(
        (statistics.mean(squares), statistics.stdev(squares))
    )
    assert summary.percentiles[50] == 25


@pytest.mark.parametrize("run", [foglio.Workbook.scenarios, foglio.Workbook.statistics])
def test_a_trial_that_fails_raises_with_its_inputs(book, run):
    book.register("Inverse", lambda x: 1 / x)
    with pytest.raises(foglio.Error, match="with A1=0") as caught:
        run(book, "Inverse(A1)", vary={"A1": "-2..2"})
    assert isinstance(caught.value.__cause__, ZeroDivisionError)


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ({}, "nothing varies"),
        ({"trials": 0}, "at least 1"),
        ({"vary": {"A1": []}}, "A1: give one value"),
        ({"vary": {"B1": [1]}}, "two columns"),
        ({"vary": {"A1:A9": range(100)}}, "trials="),
        ({"map": {"a": "A1"}}, "give rows"),
        ({"rows": []}, "one dict or more"),
        ({"rows": [{"Price": 1, "Rate": 0}, {"Price": 2}]}, r"rows\[1\].*Rate"),
        ({"rows": [{"Price": 1, "Shet1!A2": 2}]}, "Shet1"),
        ({"rows": b"cost\n1\n"}, "map="),
    ],
)
def test_a_plan_that_makes_no_sense_is_refused(model, arguments, words):
    with pytest.raises(foglio.InputError, match=words):
        model.scenarios("B1", **arguments)


def test_a_kept_value_in_a_trial_is_warned_of(write):
    book = foglio.Workbook.open(write({"B1": ("=Macro(A1)", 7)}))
    with pytest.warns(foglio.WorkbookWarning, match="B1 keeps"):
        book.scenarios("B1", vary={"A1": [1, 2]})


def test_seek_finds_a_rate_and_leaves_it_in_the_cell(book):
    goal = book.seek("NPV(A1,110)-100", to=0, by="A1")
    assert goal and goal.reason is None
    assert book["A1"] == goal.input == pytest.approx(0.1)


def test_seek_says_when_there_is_no_solution(book):
    book["A1"] = 3
    goal = book.seek("A1^2", to=-1, by="A1")
    assert not goal and "reaches the goal" in goal.reason
    assert book["A1"] == 3
    with pytest.raises(foglio.InputError, match="must be a number"):
        book.seek("A1", to="x", by="A1")


def test_explain_gives_the_steps_as_data_as_text_and_as_a_page(book):
    book["A1:A2"] = [20, "1"]
    book.enter("B1", "=SUM(A1:A2)*2")
    explanation = book.explain("B1")
    assert [(step.expression, step.value) for step in explanation.steps][-2:] == [
        ("SUM(A1:A2)", 20),
        ("SUM(A1:A2)*2", 40),
    ]
    (slip,) = (slip for step in explanation.steps for slip in step.slips)
    assert "A2" in slip.message and " " not in slip.kind
    assert "=20*2" in str(explanation) and "<html" in explanation.html


def test_a_long_explanation_keeps_its_start_and_its_end(book):
    steps = book.explain("REDUCE(0,SEQUENCE(2000),LAMBDA(a,b,a+b))").steps
    assert (len(steps), steps[-1].value) == (1000, 2000 * 2001 / 2)


def test_the_text_and_the_steps_draw_the_same_numbers(book):
    explanation = book.explain("RANDBETWEEN(100000,999999)")
    assert f"{explanation.steps[-1].value:.0f}" in explanation.text
