mod damage;
mod frame_rate;
mod selector;
