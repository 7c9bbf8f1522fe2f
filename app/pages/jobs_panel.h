#pragma once

class QWidget;

namespace softsensor {

class Session;

/// One line on the running job, which unfolds to the queue and the log.
QWidget* makeJobsPanel(Session& session);

/// Shows the session's latest notice until it is dismissed, or the user starts another job.
QWidget* makeNoticeBar(Session& session);

}  // namespace softsensor
