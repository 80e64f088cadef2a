#pragma once

#include "editor/model/current_source.h"

#include <QWidget>

namespace diorama {

/// Shows, while there are any, how many assets are still loading.
class LoadingIndicator final : public QWidget {
    Q_OBJECT

public:
    explicit LoadingIndicator(CurrentSource& source);

private:
    /// Since it was last hidden.
    int most_ = 0;
};

} // namespace diorama
