package io.mzmysql.replication.types.text;

import static java.nio.charset.StandardCharsets.US_ASCII;

import io.mzmysql.store.ValueOrder;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Arrays;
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
    read("collations.tsv", BY_NAME, BY_ID);
  }

  public static final Collation BINARY = named("binary").orElseThrow();
  public static final Collation UTF8MB4_0900_AI_CI = named("utf8mb4_0900_ai_ci").orElseThrow();
  public static final Collation UTF8MB4_BIN = named("utf8mb4_bin").orElseThrow();
  public static final Collation UTF8MB3_GENERAL_CI = named("utf8mb3_general_ci").orElseThrow();

  private record LetterCase(CodeTable lower, CodeTable upper) {}

  private final int id;
  private final String name;
  private final boolean contracts;
  private final CharacterSet characterSet;
  private final @Nullable FixedBinary fixedBinary;

  /** Made on first use. Threads that race make equal, immutable ones. */
  private @Nullable Weights weights;

  /** Made as the weights are. */
  private @Nullable LetterCase letterCase;

  /** Made on first use, under this object's lock. */
  private @Nullable ValueOrder order;

  Collation(int id, String name, @Nullable FixedBinary fixedBinary) {
    this.fixedBinary = fixedBinary;
    this.id = id;
    this.name = name;
    this.contracts = name.contains("_uca1400_");
    this.characterSet = CharacterSet.valueOf(name.split("_", 2)[0].toUpperCase(Locale.ROOT));
  }

  static void read(String resource, Map<String, Collation> byName, Map<Integer, Collation> byId) {
    try (var in = Collation.class.getResourceAsStream(resource)) {
      for (String line : new String(in.readAllBytes(), US_ASCII).lines().toList()) {
        int tab = line.indexOf('\t');
        int id = Integer.parseInt(line, 0, tab, 10);
        var collation = new Collation(id, line.substring(tab + 1), null);
        byName.put(collation.name, collation);
        byId.put(id, collation);
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** The collation of a name in any letter case; {@code utf8_} stands for {@code utf8mb3_}. */
  public static Optional<Collation> named(String name) {
    String lower = name.toLowerCase(Locale.ROOT);
    String exact = lower.startsWith("utf8_") ? "utf8mb3" + lower.substring(4) : lower;
    return Optional.ofNullable(BY_NAME.get(exact)).or(() -> MariaDbCollations.named(exact));
  }

  public static Optional<Collation> byId(int id) {
    return Optional.ofNullable(BY_ID.get(id)).or(() -> MariaDbCollations.byId(id));
  }

  /** What the name means on MariaDB, which from 11.4.5 takes MySQL's newer names for its own. */
  public Collation onMariaDb() {
    return name.contains("_0900_") ? MariaDbCollations.aliased(name) : this;
  }

  /** Every collation of MySQL's, by id. */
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

  /** The type of MariaDB's whose order this stands for; null for a collation of text. */
  public @Nullable FixedBinary fixedBinary() {
    return fixedBinary;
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
    return !isBinary() && !name.contains("_0900_") && !name.contains("_nopad_");
  }

  public boolean isImplemented() {
    return comparesCodes() || fixedBinary != null || !CollationTables.weights(this).isEmpty();
  }

  /** Whether it follows the rules of a language, which may weigh several letters as one. */
  public boolean isOfLanguage() {
    return CollationTables.isTailored(this);
  }

  /** Whether {@link #order} is this collation's, so that stored keys can be searched under it. */
  public boolean ordersStoredValues() {
    return isImplemented() && !isOfLanguage();
  }

  @Override
  public int compare(String a, String b) {
    return fixedBinary == null
        ? weights().compare(contracted(a), contracted(b))
        : Arrays.compareUnsigned(key(a), key(b));
  }

  /** Bytes that are equal, and in unsigned order, exactly as the strings are. */
  public byte[] key(String text) {
    return fixedBinary == null ? weights().key(contracted(text)) : fixedBinary.key(text);
  }

  /**
   * The order of stored bytes: the collation's, or byte order unless it {@link
   * #ordersStoredValues}.
   */
  public ValueOrder order() {
    if (fixedBinary != null) {
      return fixedBinary;
    }
    if (!ordersStoredValues()
        || (comparesCodes() && !padsWithSpaces() && !name.startsWith("utf16"))) {
      return ValueOrder.BYTES;
    }
    if (characterSet == CharacterSet.UTF8MB3) {
      // Its values are utf8mb4's too, so a column that is widened keeps its order.
      return named(name.replace("utf8mb3", "utf8mb4")).orElseThrow().order();
    }
    return storedOrder();
  }

  /**
   * Whether at each level the weights from an index on start with those of a prefix, which may so
   * end within a character, as s does in ß. Not for a collation that {@link #comparesCodes}.
   */
  public boolean startsWith(String text, int from, String prefix) {
    return weights().startsWith(text, from, prefix);
  }

  /** Whether LIKE lets one code point match another. */
  public boolean matches(int a, int b) {
    // Past the BMP, unicode_ci calls all characters equal but matches each only with itself.
    boolean weighed =
        Character.isBmpCodePoint(Math.max(a, b))
            || !CollationTables.weights(this).contains("unicode_ci");
    // Outside Unicode, a character of several bytes matches only itself.
    weighed &= characterSet.isUnicode() || isOneByte(a);
    return a == b || (weighed && weights().matches(a, b));
  }

  public String toLowerCase(String text) {
    return isBinary() ? text : mapped(text, letterCase().lower);
  }

  public String toUpperCase(String text) {
    return isBinary() ? text : mapped(text, letterCase().upper);
  }

  @Override
  public String toString() {
    return name;
  }

  private boolean isOneByte(int character) {
    return characterSet.maxBytes() == 1
        || characterSet.encode(Character.toString(character)).length == 1;
  }

  private static String mapped(String text, CodeTable letters) {
    return CodePoints.map(
        text,
        c -> {
          int letter = letters.get(c);
          return letter == CodeTable.NONE ? c : letter;
        });
  }

  private String contracted(String text) {
    return contracts ? Contractions.replace(text) : text;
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
      ValueOrder plain = new CollatedOrder(name, characterSet, weights());
      order = contracts ? new Contractions.Order(plain, characterSet) : plain;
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
