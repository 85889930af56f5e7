//! The terminal: takes it over, turns keys and clicks into actions, and always gives it back.

use std::io::{self, stdout};
use std::time::Duration;

use ratatui::Frame;
use ratatui::crossterm::event::{
    self, DisableMouseCapture, EnableMouseCapture, Event, KeyCode, KeyEvent, KeyEventKind,
    KeyModifiers, MouseButton, MouseEvent, MouseEventKind,
};
use ratatui::crossterm::execute;
use ratatui::layout::{Position, Rect};
use ratatui::style::Color;
use ratatui::text::Span;
use ratatui::widgets::{Paragraph, Wrap};

use super::draw::{Action, Line};
use super::table::{Mode, Table};
use crate::cli::output::wants_colour;
use crate::cli::words::Pick;

/// Where each thing that can be clicked was drawn.
type Targets = Vec<(Rect, Action)>;

/// Restores the terminal on every way out. In a panic, ratatui's hook has done most of it already,
/// so that the message can be read.
struct Restore;

impl Drop for Restore {
    fn drop(&mut self) {
        // A terminal that has gone away needs no restoring.
        let _ = execute!(stdout(), DisableMouseCapture);
        if !std::thread::panicking() {
            let _ = ratatui::try_restore();
        }
    }
}

pub fn play(mut table: Table) -> io::Result<()> {
    let colour = wants_colour(&stdout());
    let _restore = Restore;
    let mut terminal = ratatui::try_init()?;
    execute!(stdout(), EnableMouseCapture)?;
    while !matches!(table.mode, Mode::Done) {
        let mut targets = None;
        terminal.draw(|frame| targets = render(frame, &mut table, colour))?;
        // The clock needs a new frame even when nothing happens.
        if !event::poll(Duration::from_millis(200))? {
            continue;
        }
        match (event::read()?, targets) {
            (Event::Key(key), _) if key.kind == KeyEventKind::Release => {}
            (Event::Key(key), _) if key.modifiers == KeyModifiers::CONTROL => {
                if matches!(key.code, KeyCode::Char('c' | 'd')) {
                    break;
                }
            }
            (Event::Key(key), Some(_)) => press(&mut table, key),
            // With the board out of sight, no key may make a move.
            (Event::Key(key), None) if action(key) == Some(Action::Quit) => break,
            (Event::Mouse(mouse), Some(targets)) => click(&mut table, mouse, &targets),
            _ => {}
        }
    }
    Ok(())
}

fn press(table: &mut Table, key: KeyEvent) {
    match (&mut table.mode, key.code) {
        (Mode::Saving(name), KeyCode::Char(letter)) => name.push(letter),
        (Mode::Saving(name), KeyCode::Backspace) => drop(name.pop()),
        (Mode::Saving(_), KeyCode::Enter) => table.save(),
        (Mode::Saving(_), KeyCode::Esc) => table.mode = Mode::Playing,
        (Mode::Saving(_), _) => {}
        (Mode::Reading { top, .. }, KeyCode::Up) => *top = top.saturating_sub(1),
        (Mode::Reading { top, .. }, KeyCode::Down) => *top += 1,
        (Mode::Reading { top, .. }, KeyCode::PageUp) => *top = top.saturating_sub(10),
        (Mode::Reading { top, .. }, KeyCode::PageDown) => *top += 10,
        (Mode::Reading { .. }, _) => table.mode = Mode::Playing,
        _ => {
            if let Some(action) = action(key) {
                table.act(action);
            }
        }
    }
}

fn action(key: KeyEvent) -> Option<Action> {
    Some(match key.code {
        KeyCode::Up => Action::Step(-1, 0),
        KeyCode::Down => Action::Step(1, 0),
        KeyCode::Left => Action::Step(0, -1),
        KeyCode::Right | KeyCode::Tab => Action::Step(0, 1),
        KeyCode::Enter => Action::Go,
        KeyCode::Backspace | KeyCode::Delete => Action::Erase,
        KeyCode::Char(letter) => match letter.to_ascii_lowercase() {
            ' ' | 'x' => Action::Go,
            'f' => Action::Flag,
            'h' => Action::Hint,
            'w' | '?' => Action::Why,
            'n' => Action::New,
            'z' => Action::Size,
            's' => Action::Save,
            'q' => Action::Quit,
            digit => Action::Colour(digit.to_digit(10)?),
        },
        _ => return None,
    })
}

fn click(table: &mut Table, mouse: MouseEvent, targets: &Targets) {
    let place = Position::new(mouse.column, mouse.row);
    let target = targets.iter().find(|(area, _)| area.contains(place)).map(|&(_, action)| action);
    match (&table.mode, mouse.kind, target) {
        (Mode::Reading { .. }, MouseEventKind::ScrollUp, _) => press(table, KeyCode::Up.into()),
        (Mode::Reading { .. }, MouseEventKind::ScrollDown, _) => press(table, KeyCode::Down.into()),
        (Mode::Reading { .. }, MouseEventKind::Down(_), _) => table.mode = Mode::Playing,
        (Mode::Playing, MouseEventKind::Down(button), Some(Action::Point(at))) => {
            table.point(at, if button == MouseButton::Left { Action::Go } else { Action::Flag });
        }
        (Mode::Playing, MouseEventKind::Down(MouseButton::Left), Some(action)) => table.act(action),
        _ => {}
    }
}

/// Draws the largest layout that fits, or says that none does.
fn render(frame: &mut Frame, table: &mut Table, colour: bool) -> Option<Targets> {
    let area = frame.area();
    let room = (usize::from(area.width), usize::from(area.height));
    let size = |lines: &[Line]| {
        let width = |line: &Line| line.iter().map(|piece| Span::raw(&piece.text).width()).sum();
        (lines.iter().map(width).max().unwrap_or(0), lines.len())
    };
    let mut needed = room;
    for lines in table.layouts(room) {
        needed = size(&lines);
        if needed.0 <= room.0 && needed.1 <= room.1 {
            return Some(paint(frame, &lines, u16::from(needed.0 < room.0), colour));
        }
    }
    let ((width, height), (cols, rows)) = (room, needed);
    let message = table.game.workbook().lang().pick(
        format!("The window is too small: {width}x{height}, and the game needs {cols}x{rows}. Enlarge it, or press q to quit."),
        format!("La finestra è troppo piccola: {width}x{height}, e al gioco serve {cols}x{rows}. Ingrandiscila, o premi q per uscire."),
    );
    frame.render_widget(Paragraph::new(message).wrap(Wrap { trim: true }), area);
    None
}

fn paint(frame: &mut Frame, lines: &[Line], margin: u16, colour: bool) -> Targets {
    let mut targets = Targets::new();
    for (y, line) in (0..).zip(lines) {
        let mut x = margin;
        for piece in line {
            let bare = piece.style.fg(Color::Reset).bg(Color::Reset);
            let span = Span::styled(&piece.text, if colour { piece.style } else { bare });
            let place = Rect::new(x, y, span.width() as u16, 1);
            frame.render_widget(span, place);
            if let Some(action) = piece.click {
                targets.push((place, action));
            }
            x = place.right();
        }
    }
    targets
}
