-- title: Whether FIRST goes before a generated invisible key depends on a setting that is not logged
-- not on MARIADB: it generates no keys
-- needs: 8.0.30
-- reloads: allowed
-- before
SET SESSION sql_generate_invisible_primary_key = ON;
CREATE TABLE a (v INT);
CREATE TABLE b (v INT);
INSERT INTO a VALUES (1);
INSERT INTO b VALUES (1);
-- after
ALTER TABLE a ADD w BIGINT UNSIGNED DEFAULT 7 FIRST;
SET SESSION sql_generate_invisible_primary_key = OFF;
ALTER TABLE b ADD w BIGINT UNSIGNED DEFAULT 7 FIRST;
INSERT INTO a (v) VALUES (2);
INSERT INTO b (v) VALUES (2);
