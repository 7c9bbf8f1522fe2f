#include "pages/theme.h"

#include <QApplication>
#include <QFile>
#include <QPalette>
#include <QSettings>

#include "charts/chart_style.h"
#include "session/text.h"

namespace softsensor {
namespace {

QColor faintText(const Colours& colours) {
    return colours.tint(colours.text).lightnessF() < 0.5F ? colours.mutedText.darker(140)
                                                          : colours.mutedText.lighter(150);
}

QPalette paletteOf(const Colours& colours) {
    QPalette palette(colours.surface, colours.window);
    for (const QPalette::ColorRole role : {QPalette::WindowText, QPalette::Text, QPalette::ButtonText}) {
        palette.setColor(role, colours.text);
        palette.setColor(QPalette::Disabled, role, faintText(colours));
    }
    palette.setColor(QPalette::Base, colours.surface);
    palette.setColor(QPalette::Highlight, colours.accent);
    palette.setColor(QPalette::HighlightedText, colours.surface);
    palette.setColor(QPalette::PlaceholderText, faintText(colours));
    return palette;
}

QString styleSheetOf(const Colours& colours) {
    QFile file(":/theme.qss");
    file.open(QIODevice::ReadOnly);
    QString sheet = file.readAll();
    // A name comes before any name that starts it.
    const std::initializer_list<std::pair<const char*, QColor>> names{{"@accentTint", colours.tint(colours.accent)},
                                                                      {"@accentStrong", colours.accent.darker(112)},
                                                                      {"@goodTint", colours.tint(colours.good)},
                                                                      {"@problemTint", colours.tint(colours.problem)},
                                                                      {"@accent", colours.accent},
                                                                      {"@good", colours.good},
                                                                      {"@problem", colours.problem},
                                                                      {"@warning", colours.warning},
                                                                      {"@window", colours.window},
                                                                      {"@surface", colours.surface},
                                                                      {"@border", colours.border},
                                                                      {"@text", colours.text},
                                                                      {"@muted", colours.mutedText},
                                                                      {"@faint", faintText(colours)}};
    for (const auto& [name, colour] : names) {
        sheet.replace(name, colour.name());
    }
    return sheet;
}

}  // namespace

Theme chosenTheme() {
    return parseName<Theme>(QSettings().value("theme").toString().toStdString()).value_or(Theme::System);
}

void applyTheme(Theme theme) {
    static const Colours desktop = Colours::current();  // Before our own palette hides it.
    const Colours colours = theme == Theme::System ? desktop
                            : theme == Theme::Dark ? Colours::dark()
                                                   : Colours::light();
    if (qApp->styleSheet().isEmpty()) {
        QApplication::setStyle("Fusion");
        QApplication::setFont(scalableFont(kWindowFontPixels));
    }
    QApplication::setPalette(paletteOf(colours));
    qApp->setStyleSheet(styleSheetOf(colours));
    QSettings().setValue("theme", qt(nameOf(theme)));
}

QIcon icon(const QString& name) {
    return QIcon(":/icons/" + name + ".svg");
}

}  // namespace softsensor
