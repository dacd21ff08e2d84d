-- title: The statements of gh-ost, with its changelog and sentry tables, swap a table in place
-- before
CREATE TABLE t (id INT AUTO_INCREMENT PRIMARY KEY, v INT);
INSERT INTO t VALUES (1, 1), (2, 2);
-- after
create /* gh-ost */ table `${db}`.`_t_ghc` (id bigint unsigned auto_increment, last_update timestamp not null DEFAULT CURRENT_TIMESTAMP ON UPDATE CURRENT_TIMESTAMP, hint varchar(64) charset ascii not null, value varchar(4096) charset ascii not null, primary key(id), unique key hint_uidx(hint)) auto_increment=256 comment='gh-ost changelog';
create /* gh-ost */ table `${db}`.`_t_gho` like `${db}`.`t`;
alter /* gh-ost */ table `${db}`.`_t_gho` modify v varchar(9), add g int as (v + 1), engine=innodb;
alter /* gh-ost */ table `${db}`.`_t_gho` AUTO_INCREMENT=3;
insert /* gh-ost */ into _t_ghc (id, hint, value) values (NULLIF(1, 0), 'state', 'x') on duplicate key update value = VALUES(value);
insert /* gh-ost */ ignore into _t_gho (id, v) (select id, v from t force index (`PRIMARY`) lock in share mode);
create /* gh-ost */ table `${db}`.`_t_del` (id int auto_increment primary key) engine=InnoDB comment='ghost-cut-over-sentry';
drop /* gh-ost */ table if exists `${db}`.`_t_del`;
rename /* gh-ost */ table `${db}`.`t` to `${db}`.`_t_del`, `${db}`.`_t_gho` to `${db}`.`t`;
drop /* gh-ost */ table if exists `${db}`.`_t_ghc`;
INSERT INTO t (v) VALUES ('7');
