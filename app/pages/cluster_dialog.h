#pragma once

class QWidget;

namespace softsensor {

class Session;

/// Asks how to share the Train page's models among the tasks of a Slurm job array, and submits them.
void askToTrainOnCluster(QWidget* parent, Session& session);

}  // namespace softsensor
