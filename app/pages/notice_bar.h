#pragma once

class QWidget;

namespace softsensor {

class Session;

/// Shows the session's latest notice until it is dismissed, or the user starts another job.
QWidget* makeNoticeBar(Session& session);

}  // namespace softsensor
