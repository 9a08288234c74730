mod damage;
mod frame_rate;
mod live;
mod selector;
