#pragma once

#include "engine/schema/path.h"

namespace diorama {

enum class Severity : unsigned char { Warning, Error };

/// A line of a script that called the one below it.
struct StackFrame {
    std::string file;
    int line = 0;

    /// The name of the function that holds the line, if Lua knows it.
    std::string function;

    bool operator==(const StackFrame&) const = default;
};

/// One thing that is wrong with the user's data. Each layer fills in what it knows.
struct Diagnostic {
    Severity severity = Severity::Error;
    std::string file;
    /// From 1; 0 if unknown.
    int line = 0;
    int column = 0;
    /// The id of the entity concerned, if any.
    std::string entity;
    std::string entityName;
    /// From the entity, or without one from the top of the file.
    Path path;
    std::string message;
    std::string fix;

    /// For an error in a script: the calls that led to it, innermost first.
    std::vector<StackFrame> callers;

    /// "mesh.source: message; fix"
    std::string explanation() const;

    /// The same with "(file:line)", if that is known, for quoting in another message.
    std::string placedExplanation() const;

    /// "file:line:column: error: entity 'Crate': mesh.source: message; fix"
    std::string text() const;

    /// The same, with a further line for each caller.
    std::string textWithCallers() const;

    bool operator==(const Diagnostic&) const = default;
};

using Diagnostics = std::vector<Diagnostic>;

const char* nameOf(Severity severity);
bool hasErrors(std::span<const Diagnostic> diagnostics);

} // namespace diorama
