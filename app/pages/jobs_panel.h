#pragma once

class QWidget;

namespace softsensor {

class Session;

/// One line on the running job, which unfolds to the queue and the log.
QWidget* makeJobsPanel(Session& session);

}  // namespace softsensor
