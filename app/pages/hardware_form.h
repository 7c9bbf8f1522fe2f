#pragma once

class QWidget;

namespace softsensor {

class Session;

/// Edits the session's hardware plan as the user types.
QWidget* makeHardwareForm(Session& session);

}  // namespace softsensor
