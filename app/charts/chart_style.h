#pragma once

#include <QColor>
#include <QFont>

#include "report/figure.h"

namespace softsensor {

inline constexpr int kWindowFontPixels = 13;

/// The colours that the window, its charts and the PDF share.
struct Colours {
    QColor window;
    QColor surface;  // Of cards, charts and paper.
    QColor border;
    QColor text;
    QColor mutedText;
    QColor accent;
    QColor good;
    QColor warning;
    QColor problem;

    static Colours light();
    static Colours dark();
    /// Whichever suits the application's palette.
    static Colours current();

    /// A pale wash of a colour, on which text stays legible.
    QColor tint(const QColor& colour) const;
    /// These stay distinct for colour-blind readers. They repeat after the sixth.
    QColor series(std::size_t index) const;
    QColor textFor(Emphasis emphasis) const;
};

/// From pale at 0 to dark at 1. Its lightness alone carries the value, so it needs no colour vision.
QColor heatColour(double share);

/// For each column, whether it holds numbers and so is aligned right.
std::vector<bool> numberColumns(const TextTable& table);

/// Sized in pixels and unhinted, so that text measures the same on screen and on paper.
QFont scalableFont(int pixels, QFont::Weight weight = QFont::Normal);

}  // namespace softsensor
