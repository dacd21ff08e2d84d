package io.mzmysql.replication.schema;

import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * An index. The primary key is the one named PRIMARY.
 *
 * @param options its USING, KEY_BLOCK_SIZE and WITH PARSER clauses, by keyword
 * @param implicit whether MySQL made it for a foreign key, and so drops it once another serves
 */
public record IndexDefinition(
    String name,
    Kind kind,
    List<Part> parts,
    boolean visible,
    String comment,
    Map<String, String> options,
    boolean implicit) {

  /** The kinds of index. */
  public enum Kind {
    PRIMARY,
    UNIQUE,
    PLAIN,
    FULLTEXT,
    SPATIAL
  }

  /**
   * A column of an index.
   *
   * @param text the column's name as the table spells it, or the expression of a functional part
   * @param prefix how many leading characters are indexed; 0 for the whole value
   */
  public record Part(String text, boolean functional, int prefix, boolean descending) {
    public static Part of(String column) {
      return new Part(column, false, 0, false);
    }

    public boolean isColumn(String column) {
      return !functional && NameCase.same(text, column);
    }
  }

  public IndexDefinition {
    parts = List.copyOf(parts);
    options = Map.copyOf(options);
  }

  /** A visible index with no options. */
  public static IndexDefinition of(String name, Kind kind, List<Part> parts) {
    return new IndexDefinition(name, kind, parts, true, "", Map.of(), false);
  }

  public boolean unique() {
    return kind == Kind.PRIMARY || kind == Kind.UNIQUE;
  }

  /** Whether it sorts its values, as a full-text or spatial index does not. */
  public boolean ordered() {
    return kind != Kind.FULLTEXT && kind != Kind.SPATIAL;
  }

  public boolean hasPrefix() {
    return parts.stream().anyMatch(part -> part.prefix() > 0);
  }

  /** Whether it is sorted first by the whole values of these columns. */
  public boolean startsWith(List<String> columns) {
    return ordered()
        && parts.size() >= columns.size()
        && IntStream.range(0, columns.size())
            .allMatch(i -> parts.get(i).isColumn(columns.get(i)) && parts.get(i).prefix() == 0);
  }

  public IndexDefinition withName(String newName) {
    return new IndexDefinition(newName, kind, parts, visible, comment, options, implicit);
  }

  public IndexDefinition withParts(List<Part> newParts) {
    return new IndexDefinition(name, kind, newParts, visible, comment, options, implicit);
  }

  public IndexDefinition withVisible(boolean newVisible) {
    return new IndexDefinition(name, kind, parts, newVisible, comment, options, implicit);
  }

  public IndexDefinition withImplicit(boolean newImplicit) {
    return new IndexDefinition(name, kind, parts, visible, comment, options, newImplicit);
  }
}
