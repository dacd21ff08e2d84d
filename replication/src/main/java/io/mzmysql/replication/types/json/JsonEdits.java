package io.mzmysql.replication.types.json;

import io.mzmysql.replication.types.json.JsonPath.Index;
import io.mzmysql.replication.types.json.JsonPath.Leg;
import io.mzmysql.replication.types.json.JsonPath.Member;
import java.util.ArrayList;
import java.util.List;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Changed copies of documents. A path must match one place at most; if it leads nowhere, the
 * document comes back as it was.
 */
public final class JsonEdits {
  private JsonEdits() {}

  /** Replaces the value at the path, or adds it if there is none. */
  public static Json set(Json document, JsonPath path, Json value) {
    return path.find(document).isEmpty()
        ? insert(document, path, value)
        : replace(document, path, value);
  }

  public static Json replace(Json document, JsonPath path, Json value) {
    return change(document, path.legs(), old -> value);
  }

  /** Adds a value if there is none at the path. A value that is indexed becomes an array. */
  public static Json insert(Json document, JsonPath path, Json value) {
    if (!path.find(document).isEmpty()) {
      return document;
    }
    return changeParent(
        document,
        path,
        parent ->
            last(path) instanceof Member member
                ? withMember(parent, member.key(), value)
                : withElement(parent, (Index) last(path), value));
  }

  /** Inserts a value at the index that ends the path, moving later elements back. */
  public static Json insertIntoArray(Json document, JsonPath path, Json value) {
    return changeParent(
        document,
        path,
        parent ->
            parent instanceof Json.Array ? withElement(parent, (Index) last(path), value) : parent);
  }

  /** Appends to the array at the path. A value that is no array becomes one. */
  public static Json appendToArray(Json document, JsonPath path, Json value) {
    return change(document, path.legs(), old -> withElements(old, list -> list.add(value)));
  }

  /** Removes the value at the path, unless that is the whole document. */
  public static Json remove(Json document, JsonPath path) {
    var places = new ArrayList<JsonPath.Place>();
    path.visit(document, (place, value) -> places.add(place));
    if (places.isEmpty() || places.get(0).parent() == null) {
      return document;
    }
    JsonPath.Place place = places.get(0);
    return changeParent(
        document,
        JsonPath.parse(place.toString()),
        parent ->
            place.step() instanceof Integer position
                ? withElements(parent, list -> list.remove(position.intValue()))
                : withMember(parent, (String) place.step(), null));
  }

  private static Json changeParent(Json document, JsonPath path, UnaryOperator<Json> edit) {
    return change(document, path.legs().subList(0, path.legs().size() - 1), edit);
  }

  private static Json change(Json value, List<Leg> legs, UnaryOperator<Json> edit) {
    if (legs.isEmpty()) {
      return edit.apply(value);
    }
    List<Leg> rest = legs.subList(1, legs.size());
    if (legs.get(0) instanceof Member member) {
      Json child = value instanceof Json.Members object ? object.member(member) : null;
      return child == null ? value : withMember(value, member.key(), change(child, rest, edit));
    }
    var index = (Index) legs.get(0);
    if (!(value instanceof Json.Array)) {
      return index.position(1) == 0 ? change(value, rest, edit) : value;
    }
    int position = positionIn(value, index);
    return position < 0
        ? value
        : withElements(value, list -> list.set(position, change(list.get(position), rest, edit)));
  }

  /** The position of an element that exists, or -1. */
  private static int positionIn(Json parent, Index index) {
    int size = parent instanceof Json.Array array ? array.elements().size() : 0;
    int position = index.position(size);
    return position >= 0 && position < size ? position : -1;
  }

  private static Json withMember(Json parent, String key, @Nullable Json value) {
    if (!(parent instanceof Json.Members object)) {
      return parent;
    }
    var members = new TreeMap<>(object.members());
    members.compute(key, (same, old) -> value);
    return new Json.Members(members);
  }

  private static Json withElement(Json parent, Index index, Json value) {
    return withElements(
        parent,
        list -> list.add(Math.max(0, Math.min(index.position(list.size()), list.size())), value));
  }

  private static Json withElements(Json parent, Consumer<List<Json>> edit) {
    var elements = new ArrayList<>(parent.asElements());
    edit.accept(elements);
    return new Json.Array(elements);
  }

  private static Leg last(JsonPath path) {
    return path.legs().get(path.legs().size() - 1);
  }
}
