#pragma once

class QWidget;

namespace softsensor {

class Session;

/// Asks for a file, shows how it is read, and asks where to save the selected model's predictions for it.
void askToPredict(QWidget* parent, Session& session);

}  // namespace softsensor
