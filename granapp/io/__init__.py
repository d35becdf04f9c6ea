"""Tables in; trees, rules, code and projects out. No Qt."""
