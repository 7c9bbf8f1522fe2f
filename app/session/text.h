#pragma once

#include <QString>
#include <string>

#include "report/wording.h"

namespace softsensor {

/// Text and paths of the core, which are UTF-8.
inline QString qt(const std::string& text) {
    return QString::fromStdString(text);
}

inline QString qt(const Error& error) {
    return qt(sentenceOf(error));
}

inline QString foldName(int fold) {
    return QString("Fold %1").arg(fold);
}

/// Qt takes a tooltip for markup if it looks like markup. This one shows as it is written, and wraps.
inline QString plainTooltip(const QString& text) {
    return text.isEmpty() ? text : "<qt>" + text.toHtmlEscaped().replace('\n', "<br>") + "</qt>";
}

}  // namespace softsensor
