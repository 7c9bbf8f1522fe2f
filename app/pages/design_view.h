#pragma once

class QWidget;

namespace softsensor {

class Session;

/// While it is visible, generates the VHDL of the planned circuits and shows it file by file.
QWidget* makeDesignView(Session& session);

}  // namespace softsensor
