package example.decisions;

/** A customer's claim; the note is in their own words. */
public record Claim(int amount, boolean damaged, boolean frozen, String note) {}
