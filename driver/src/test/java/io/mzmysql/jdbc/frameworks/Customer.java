package io.mzmysql.jdbc.frameworks;

import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import jakarta.persistence.OneToMany;
import jakarta.persistence.OrderBy;
import jakarta.persistence.Table;
import java.time.LocalDate;
import java.util.List;

@Entity
@Table(name = "customer")
class Customer {
  @Id Long id;
  String name;
  boolean active;
  LocalDate born;

  @OneToMany(mappedBy = "customer")
  @OrderBy("id")
  List<Purchase> purchases;

  @Override
  public String toString() {
    return "%d %s %s %s".formatted(id, name, active, born);
  }
}
