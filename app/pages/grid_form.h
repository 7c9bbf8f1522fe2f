#pragma once

class QWidget;

namespace softsensor {

class Session;

/// Edits the session's grid of models as the user types.
QWidget* makeGridForm(Session& session);

}  // namespace softsensor
