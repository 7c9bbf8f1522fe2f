#pragma once

#include "session/actions.h"

class QWidget;

namespace softsensor {

/// Shows how the first file is understood, lets the user change every guess, and then imports them all.
void openImportDialog(QWidget* parent, Session& session, actions::Destination destination,
                      const std::vector<std::filesystem::path>& files);

/// Asks for the files first.
void askToImport(QWidget* parent, Session& session, actions::Destination destination);

}  // namespace softsensor
