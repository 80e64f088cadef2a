#pragma once

#include "engine/schema/diagnostic.h"

#include <map>
#include <set>

namespace diorama {

/// Keeps a fault that thousands of scripts share from flooding whoever is told of it.
class ReportFilter {
public:
    /// What to tell of it, if anything.
    std::optional<Diagnostic> pass(const Diagnostic& diagnostic);

    void beginFrame() { errorsInFrame_.clear(); }

private:
    /// By their hashes, since a script can make a warning of any length.
    std::set<std::size_t> warningsTold_;
    std::map<std::size_t, int> errorsInFrame_;
};

} // namespace diorama
