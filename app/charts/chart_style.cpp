#include "charts/chart_style.h"

#include <QGuiApplication>
#include <QPalette>
#include <algorithm>
#include <array>
#include <cmath>

namespace softsensor {
namespace {

QColor blend(const QColor& from, const QColor& to, float share) {
    return QColor::fromRgbF(std::lerp(from.redF(), to.redF(), share), std::lerp(from.greenF(), to.greenF(), share),
                            std::lerp(from.blueF(), to.blueF(), share));
}

bool isDark(const QColor& colour) {
    return colour.lightnessF() < 0.5F;
}

}  // namespace

Colours Colours::light() {
    return {0xf3f5f8, 0xffffff, 0xdce1e8, 0x1b2430, 0x5d6878, 0x1f66c1, 0x1a7f4e, 0xa86400, 0xcc2f2f};
}

Colours Colours::dark() {
    return {0x15191f, 0x1f252d, 0x363f4b, 0xe5e9ef, 0x9aa5b4, 0x5ba2f5, 0x4fc48a, 0xe8ad4a, 0xf2706b};
}

Colours Colours::current() {
    return isDark(QGuiApplication::palette().color(QPalette::Window)) ? dark() : light();
}

QColor Colours::tint(const QColor& colour) const {
    return blend(surface, colour, isDark(surface) ? 0.2F : 0.11F);
}

QColor Colours::series(std::size_t index) const {
    const std::array<QColor, 6> colours{accent, 0xe8912d, 0x1fa187, 0xc873a8, 0x7cc4e8, 0x8a8f4a};
    return colours.at(index % colours.size());
}

QColor Colours::textFor(Emphasis emphasis) const {
    return emphasis == Emphasis::Problem ? problem : emphasis == Emphasis::Baseline ? mutedText : text;
}

std::vector<bool> numberColumns(const TextTable& table) {
    std::vector<bool> holdsNumbers(table.headers.size());
    for (std::size_t column = 0; column < holdsNumbers.size(); ++column) {
        holdsNumbers[column] = std::ranges::any_of(table.rows, [column](const TableRow& row) {
            return column < row.cells.size() && row.cells[column].number;
        });
    }
    return holdsNumbers;
}

QColor heatColour(double share) {
    const std::array<QColor, 5> stops{0xf4f8d4, 0xaadfbe, 0x4db3c4, 0x2a6db0, 0x1c2f70};
    const double position = std::clamp(share, 0.0, 1.0) * (stops.size() - 1);
    const std::size_t below = std::min(static_cast<std::size_t>(position), stops.size() - 2);
    return blend(stops.at(below), stops.at(below + 1), static_cast<float>(position - static_cast<double>(below)));
}

QFont scalableFont(int pixels, QFont::Weight weight) {
    QFont font(QStringList{"Inter", "Noto Sans", "DejaVu Sans"});
    font.setPixelSize(pixels);
    font.setWeight(weight);
    font.setHintingPreference(QFont::PreferNoHinting);
    // Ligatures and alternative glyphs cannot be searched for, or copied, in a PDF.
    font.setStyleStrategy(QFont::PreferNoShaping);
    return font;
}

}  // namespace softsensor
