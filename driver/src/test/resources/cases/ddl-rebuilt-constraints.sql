-- title: pt-online-schema-change points the children at the new table
-- before
CREATE TABLE p (id INT PRIMARY KEY);
CREATE TABLE c (id INT PRIMARY KEY, p INT, CONSTRAINT fk FOREIGN KEY (p) REFERENCES p (id) ON DELETE CASCADE);
INSERT INTO p VALUES (1), (2), (3);
INSERT INTO c VALUES (1, 1), (2, 2), (3, 3);
-- after
CREATE TABLE `${db}`.`_p_new` (
  `id` int NOT NULL,
  PRIMARY KEY (`id`)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4;
ALTER TABLE _p_new ADD v INT;
INSERT LOW_PRIORITY IGNORE INTO _p_new (id) SELECT id FROM p;
ANALYZE TABLE _p_new;
RENAME TABLE p TO _p_old, _p_new TO p;
DELETE FROM _p_old WHERE id = 1;
ALTER TABLE c DROP FOREIGN KEY fk, ADD CONSTRAINT _fk FOREIGN KEY (p) REFERENCES p (id) ON DELETE CASCADE;
DELETE FROM _p_old WHERE id = 2;
DROP TABLE IF EXISTS _p_old;
DELETE FROM p WHERE id = 3;
