#include <iostream>

#include "workflow/study_run.h"

int main() {
    using namespace softsensor;
    Project project = createProject("example.ssproj", {{{.example = Example::Rising}}}).value();
    trainModels(project, {.grid = {.hidden = {10}, .bits = {8}}}, {}, {}, {}).value();
    std::cout << "Test MSE on synthetic data: " << project.contents()->models[0].scores()->test[0].mse << '\n';
}
