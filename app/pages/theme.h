#pragma once

#include <QIcon>

#include "base/named_enum.h"

namespace softsensor {

enum class Theme { System, Light, Dark };

constexpr auto namesOf(Theme) {
    return std::array{"System", "Light", "Dark"};
}

/// The user's last choice.
Theme chosenTheme();
/// Restyles the whole application, and remembers the choice.
void applyTheme(Theme theme);

/// One of resources/icons, by its name without the ending.
QIcon icon(const QString& name);

}  // namespace softsensor
