//! Luigi Avini's Mastermind in four functions: `cargo run --example mastermind`.

use foglio::Workbook;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut book = Workbook::new();
    // Row 1 is the secret and row 2 the guess. Their difference is 0 where a colour is in its place.
    book.enter("A1:D1", "=RANDBETWEEN(1,6)")?;
    book.enter("A3:D3", "=A1-A2")?;
    book.enter("F1", "=COUNTIF(A3:D3,0)")?;
    // Each colour is in both as often as in the one that has fewer of it.
    book.set("A4:F4", [[1, 2, 3, 4, 5, 6]])?;
    book.enter("A5:F5", "=MIN(COUNTIF($A1:$D1,A4),COUNTIF($A2:$D2,A4))")?;
    // That counts the exact ones too, so they are taken off.
    book.enter("F2", "=SUM(A5:F5)-F1")?;

    println!("Guess four colours from 1 to 6, such as 1122.");
    for line in std::io::stdin().lines() {
        let digits: Vec<_> = line?.chars().filter_map(|c| c.to_digit(10)).collect();
        let [a @ 1..=6, b @ 1..=6, c @ 1..=6, d @ 1..=6] = digits[..] else {
            println!("That is not four colours.");
            continue;
        };
        book.set("A2:D2", [[a, b, c, d].map(f64::from)])?;
        println!("{} exact, {} misplaced", book.get("F1")?, book.get("F2")?);
        if book.get("F1")? == 4.into() {
            println!("You have it.");
            break;
        }
    }
    Ok(())
}
