package io.mzmysql.jdbc.declare;

import io.mzmysql.replication.schema.TableName;
import io.mzmysql.replication.settings.Secret;
import java.net.URLDecoder;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * The saved form of declarations: nested lists, each the comma-terminated, URL-encoded text of its
 * items. An optional value is a list of at most one.
 */
public final class DeclarationText {
  private DeclarationText() {}

  public static String write(Declarations all) {
    return list(
        map(all.secrets(), Secret::value),
        map(all.connections(), DeclarationText::settings),
        list(all.databases(), name -> name),
        list(all.sources().values(), DeclarationText::source),
        list(all.tables().values(), DeclarationText::table),
        all.nextId());
  }

  public static Declarations read(String text) {
    List<String> parts = items(text);
    return new Declarations(
        readMap(parts.get(0), Secret::new),
        readMap(parts.get(1), DeclarationText::readSettings),
        Set.copyOf(items(parts.get(2))),
        items(parts.get(3)).stream()
            .map(DeclarationText::readSource)
            .collect(Collectors.toMap(DeclaredSource::name, source -> source)),
        items(parts.get(4)).stream()
            .map(DeclarationText::readTable)
            .collect(Collectors.toMap(DeclaredTable::name, table -> table)),
        Long.parseLong(parts.get(5)));
  }

  private static String source(DeclaredSource source) {
    return list(
        source.id(),
        source.name(),
        source.database(),
        optional(source.connection(), name -> name),
        settings(source.options()),
        optional(source.wildcard(), DeclarationText::wildcard),
        optional(source.progress(), DeclarationText::name),
        source.paused());
  }

  private static DeclaredSource readSource(String text) {
    List<String> parts = items(text);
    return new DeclaredSource(
        Long.parseLong(parts.get(0)),
        parts.get(1),
        parts.get(2),
        readOptional(parts.get(3), name -> name),
        readSettings(parts.get(4)),
        readOptional(parts.get(5), DeclarationText::readWildcard),
        readOptional(parts.get(6), DeclarationText::readName),
        Boolean.parseBoolean(parts.get(7)));
  }

  private static String wildcard(DeclaredSource.Wildcard wildcard) {
    return list(
        list(wildcard.databases(), name -> name), list(wildcard.dropped(), DeclarationText::name));
  }

  private static DeclaredSource.Wildcard readWildcard(String text) {
    List<String> parts = items(text);
    return new DeclaredSource.Wildcard(
        Set.copyOf(items(parts.get(0))),
        items(parts.get(1)).stream().map(DeclarationText::readName).collect(Collectors.toSet()));
  }

  private static String table(DeclaredTable table) {
    return list(
        table.id(),
        name(table.name()),
        table.source(),
        name(table.upstream()),
        optional(table.pin(), DeclarationText::pin));
  }

  private static DeclaredTable readTable(String text) {
    List<String> parts = items(text);
    return new DeclaredTable(
        Long.parseLong(parts.get(0)),
        readName(parts.get(1)),
        parts.get(2),
        readName(parts.get(3)),
        readOptional(parts.get(4), DeclarationText::readPin));
  }

  private static String pin(Pin pin) {
    return list(
        list(pin.text(), name -> name),
        list(pin.excluded(), name -> name),
        list(pin.columns(), column -> list(column.name(), column.type())),
        optional(pin.failure(), cause -> cause));
  }

  private static Pin readPin(String text) {
    List<String> parts = items(text);
    return new Pin(
        items(parts.get(0)),
        items(parts.get(1)),
        items(parts.get(2)).stream().map(column -> readPair(column, Pin.Column::new)).toList(),
        readOptional(parts.get(3), cause -> cause));
  }

  private static String name(TableName name) {
    return list(name.database(), name.table());
  }

  private static TableName readName(String text) {
    return readPair(text, TableName::new);
  }

  private static String settings(Map<String, Setting> settings) {
    return map(settings, setting -> list(setting.text(), setting.namesSecret()));
  }

  private static Map<String, Setting> readSettings(String text) {
    return readMap(
        text,
        setting ->
            readPair(setting, (value, secret) -> new Setting(value, Boolean.parseBoolean(secret))));
  }

  private static <T> String map(Map<String, T> map, Function<T, String> writer) {
    return list(map.entrySet(), entry -> list(entry.getKey(), writer.apply(entry.getValue())));
  }

  private static <T> Map<String, T> readMap(String text, Function<String, T> reader) {
    return items(text).stream()
        .map(DeclarationText::items)
        .collect(Collectors.toMap(pair -> pair.get(0), pair -> reader.apply(pair.get(1))));
  }

  private static <T> T readPair(String text, BiFunction<String, String, T> reader) {
    List<String> pair = items(text);
    return reader.apply(pair.get(0), pair.get(1));
  }

  private static <T> String optional(@Nullable T value, Function<T, String> writer) {
    return value == null ? "" : list(writer.apply(value));
  }

  private static <T> @Nullable T readOptional(String text, Function<String, T> reader) {
    return text.isEmpty() ? null : reader.apply(items(text).get(0));
  }

  private static String list(Object... items) {
    return list(List.of(items), Object::toString);
  }

  private static <T> String list(Collection<T> items, Function<T, String> writer) {
    return items.stream()
        .map(item -> URLEncoder.encode(writer.apply(item), StandardCharsets.UTF_8) + ",")
        .collect(Collectors.joining());
  }

  private static List<String> items(String text) {
    List<String> pieces = List.of(text.split(",", -1));
    return pieces.subList(0, pieces.size() - 1).stream()
        .map(item -> URLDecoder.decode(item, StandardCharsets.UTF_8))
        .toList();
  }
}
