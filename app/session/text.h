#pragma once

#include <QString>
#include <string>

#include "base/error.h"

namespace softsensor {

/// Text and paths of the core, which are UTF-8.
inline QString qt(const std::string& text) {
    return QString::fromStdString(text);
}

/// As a user reads it: with a capital, unless it starts with a file's name.
inline QString sentenceOf(const Error& error) {
    const QString text = qt(describe(error));
    return error.where ? text : text.left(1).toUpper() + text.mid(1);
}

inline QString foldName(int fold) {
    return QString("Fold %1").arg(fold);
}

/// Qt takes a tooltip for markup if it looks like markup. This one shows as it is written, and wraps.
inline QString plainTooltip(const QString& text) {
    return text.isEmpty() ? text : "<qt>" + text.toHtmlEscaped().replace('\n', "<br>") + "</qt>";
}

}  // namespace softsensor
