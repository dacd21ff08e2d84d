package io.mzmysql.replication.types.text;

import static java.nio.charset.StandardCharsets.US_ASCII;

import io.mzmysql.store.ValueOrder;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * One of MySQL's collations; there is one instance of each. Those that are not {@link
 * #isImplemented} have a name and a character set, but throw when asked to compare.
 */
public final class Collation implements Comparator<String> {
  private static final Map<String, Collation> BY_NAME = new LinkedHashMap<>();
  private static final Map<Integer, Collation> BY_ID = new HashMap<>();

  static {
    try (var in = Collation.class.getResourceAsStream("collations.tsv")) {
      for (String line : new String(in.readAllBytes(), US_ASCII).lines().toList()) {
        int tab = line.indexOf('\t');
        var collation = new Collation(Integer.parseInt(line, 0, tab, 10), line.substring(tab + 1));
        BY_NAME.put(collation.name, collation);
        BY_ID.put(collation.id, collation);
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public static final Collation BINARY = named("binary").orElseThrow();
  public static final Collation UTF8MB4_0900_AI_CI = named("utf8mb4_0900_ai_ci").orElseThrow();
  public static final Collation UTF8MB4_BIN = named("utf8mb4_bin").orElseThrow();
  public static final Collation UTF8MB3_GENERAL_CI = named("utf8mb3_general_ci").orElseThrow();

  private record LetterCase(CodeTable lower, CodeTable upper) {}

  private final int id;
  private final String name;
  private final CharacterSet characterSet;

  /** Made on first use. Threads that race make equal, immutable ones. */
  private @Nullable Weights weights;

  /** Made as the weights are. */
  private @Nullable LetterCase letterCase;

  /** Made on first use, under this object's lock. */
  private @Nullable ValueOrder order;

  private Collation(int id, String name) {
    this.id = id;
    this.name = name;
    this.characterSet = CharacterSet.valueOf(name.split("_", 2)[0].toUpperCase(Locale.ROOT));
  }

  /** The collation of a name in any letter case; {@code utf8_} stands for {@code utf8mb3_}. */
  public static Optional<Collation> named(String name) {
    String lower = name.toLowerCase(Locale.ROOT);
    return Optional.ofNullable(
        BY_NAME.get(lower.startsWith("utf8_") ? "utf8mb3" + lower.substring(4) : lower));
  }

  public static Optional<Collation> byId(int id) {
    return Optional.ofNullable(BY_ID.get(id));
  }

  /** Every collation, by id. */
  public static Collection<Collation> all() {
    return Collections.unmodifiableCollection(BY_NAME.values());
  }

  public int id() {
    return id;
  }

  public String name() {
    return name;
  }

  public CharacterSet characterSet() {
    return characterSet;
  }

  /** Whether this is the collation {@code binary}, of strings that are bytes. */
  public boolean isBinary() {
    return characterSet == CharacterSet.BINARY;
  }

  /** Whether characters compare by their codes: {@code binary} and the {@code _bin} collations. */
  public boolean comparesCodes() {
    return isBinary() || name.endsWith("_bin");
  }

  /** Whether the shorter of two strings is compared as if padded with spaces. */
  public boolean padsWithSpaces() {
    return !isBinary() && !name.contains("_0900_");
  }

  public boolean isImplemented() {
    return comparesCodes() || !CollationTables.weights(this).isEmpty();
  }

  @Override
  public int compare(String a, String b) {
    return weights().compare(a, b);
  }

  /** Bytes that are equal, and in unsigned order, exactly as the strings are. */
  public byte[] key(String text) {
    return weights().key(text);
  }

  /** The order of stored bytes: the collation's, or byte order if it is not implemented. */
  public ValueOrder order() {
    if (!isImplemented() || (comparesCodes() && !padsWithSpaces())) {
      return ValueOrder.BYTES;
    }
    if (characterSet == CharacterSet.UTF8MB3) {
      // Its values are utf8mb4's too, so a column that is widened keeps its order.
      return named(name.replace("utf8mb3", "utf8mb4")).orElseThrow().order();
    }
    return storedOrder();
  }

  /** Whether LIKE lets one code point match another. */
  public boolean matches(int a, int b) {
    // Past the BMP, unicode_ci calls all characters equal but matches each only with itself.
    boolean weighed = Character.isBmpCodePoint(Math.max(a, b)) || !name.endsWith("_unicode_ci");
    return a == b || (weighed && weights().matches(a, b));
  }

  public String toLowerCase(String text) {
    return isBinary() ? text : CodePoints.map(text, letterCase().lower::get);
  }

  public String toUpperCase(String text) {
    return isBinary() ? text : CodePoints.map(text, letterCase().upper::get);
  }

  @Override
  public String toString() {
    return name;
  }

  private LetterCase letterCase() {
    LetterCase known = letterCase;
    if (known == null) {
      String tables = CollationTables.letterCase(this);
      known =
          new LetterCase(CodeTable.named(tables + " lower"), CodeTable.named(tables + " upper"));
      letterCase = known;
    }
    return known;
  }

  private synchronized ValueOrder storedOrder() {
    if (order == null) {
      order = new CollatedOrder(name, characterSet, weights());
    }
    return order;
  }

  private Weights weights() {
    Weights known = weights;
    if (known == null) {
      known = loadWeights();
      weights = known;
    }
    return known;
  }

  private Weights loadWeights() {
    if (!isImplemented()) {
      throw new UnsupportedOperationException("The collation " + name + " is not implemented");
    }
    boolean unicode = characterSet.isUnicode();
    if (comparesCodes()) {
      return new Weights(List.of(CodeTable.IDENTITY), unicode ? 3 : 1, this);
    }
    List<CodeTable> levels = CollationTables.weights(this).stream().map(CodeTable::named).toList();
    return new Weights(levels, unicode ? 2 : 1, this);
  }
}
